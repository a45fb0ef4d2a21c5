/* Mastermind solvers as plugins. It compiles as C99 and as C++11.
 *
 * A solver is a ReversiAgent that has `guess` in place of `choose` and `new_game`. reversi_plugin.h says how a library
 * describes it, how it gets its options, and what holds for growth, memory, threads and failure.
 *
 * The host asks once for all the games that have had the same hints, and in no fixed order. So a guess should follow
 * from the turn alone: keep nothing in the player that would change one.
 */
#ifndef MASTERMIND_PLUGIN_H
#define MASTERMIND_PLUGIN_H

#include "reversi_plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A MastermindCode is a secret or a guess. Codes compare with == and <. From the top it has four bits for each place;
 * its low 28 bits are the host's own, so make one only with mastermind_code(). */
enum { MASTERMIND_MAX_LENGTH = 9 };

/* 16 * exact + misplaced, which is less than MASTERMIND_HINTS and so can index an array. */
typedef uint32_t MastermindHint;
enum { MASTERMIND_HINTS = 160 };

typedef struct MastermindClue {
    MastermindCode guess;
    MastermindHint hint;
} MastermindClue;

enum { MASTERMIND_REPEATS = 1, MASTERMIND_NO_LEADING_ZERO = 2 };

/* What a solver knows when it must guess. The lists are the host's own, not copies: read them, and never write. */
struct MastermindTurn {
    uint32_t struct_size;
    uint32_t length;                  /* The places of a code. */
    uint32_t first_symbol;            /* 0 for digits, 1 for colours. */
    uint32_t symbol_count;            /* 10 for digits. */
    uint32_t flags;                   /* MASTERMIND_REPEATS and MASTERMIND_NO_LEADING_ZERO, where they hold. */
    uint32_t clue_count;
    uint32_t candidate_count;         /* At least 1. */
    uint32_t code_count;
    const MastermindClue *clues;      /* The guesses so far with their hints, oldest first. */
    const MastermindCode *candidates; /* The codes that fit them all, lowest first. */
    const MastermindCode *codes;      /* Every valid code, lowest first. A guess need not be a candidate. */
    uint64_t random_state;            /* For mastermind_random_below(). It follows from the seed and the clues. */

    /* On any thread. */
    MastermindHint (*score)(MastermindCode secret, MastermindCode guess);
    MastermindCode (*make_code)(const uint8_t *symbols, uint32_t length);

    const ReversiHost *host; /* For reversi_fail(). */
};

/* The digit (0 to 9) or colour (1 to 10) at a place, from 0 at the left. */
static inline int mastermind_symbol(MastermindCode code, int place) { return (int)(code >> (60 - 4 * place) & 15); }

/* The code made of turn->length symbols. The host refuses it as a guess if it breaks the rules. */
static inline MastermindCode mastermind_code(const MastermindTurn *turn, const uint8_t *symbols) {
    return turn->make_code(symbols, turn->length);
}

/* The hint that one code gives for another. Swapping the two never changes it. */
static inline MastermindHint mastermind_score(const MastermindTurn *turn, MastermindCode secret, MastermindCode guess) {
    return turn->score(secret, guess);
}

static inline int mastermind_exact(MastermindHint hint) { return (int)(hint / 16); }
static inline int mastermind_misplaced(MastermindHint hint) { return (int)(hint % 16); }

/* A number from 0 to bound - 1. Draw from nothing else, and a run repeats exactly from its seed. */
static inline uint32_t mastermind_random_below(MastermindTurn *turn, uint32_t bound) {
    return reversi_draw_below(&turn->random_state, bound);
}

#ifdef __cplusplus
}
#endif

#endif
