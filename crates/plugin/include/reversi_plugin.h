/* The C interface between Reversi Lab and a plugin: version 1. It compiles as C99 and as C++11.
 *
 * A plugin is a dynamic library that defines reversi_plugin_v1(). These rules hold throughout:
 *
 * Growth    A struct that begins with struct_size may gain fields at its end, and never changes otherwise. Set
 *           struct_size to sizeof the struct. Each side reads the smaller of the other's size and its own, and takes
 *           the rest as zero, so plugins and hosts of any age work together. A new field begins past the old sizeof,
 *           never in its padding. Every host has the fields that carry no note of a later release; test any other
 *           with REVERSI_HAS_FIELD. The structs without struct_size are fixed.
 * Memory    Whoever allocates frees. What the host passes in is valid until the call returns, and the host copies
 *           what it is given before it returns. What reversi_plugin_v1() returns must stay valid and unchanged:
 *           the library is never unloaded.
 * Threads   A player is created, used and destroyed on one thread. Other players may run at the same time on other
 *           threads, so keep state in the player and not in global variables.
 * Failure   Return reversi_fail(...). No exception or longjmp may leave a function: reversi_plugin.hpp sees to that.
 * Text      Strings are UTF-8 and end with a zero byte.
 */
#ifndef REVERSI_PLUGIN_H
#define REVERSI_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32)
#define REVERSI_EXPORT __declspec(dllexport)
#else
#define REVERSI_EXPORT __attribute__((visibility("default")))
#endif

enum { REVERSI_ABI_VERSION = 1 };

/* Whether the other side's struct is long enough to hold a field: REVERSI_HAS_FIELD(turn->host, report). */
#define REVERSI_HAS_FIELD(pointer, field) \
    ((size_t)((const char *)(&(pointer)->field + 1) - (const char *)(pointer)) <= (pointer)->struct_size)

/* What a function of the plugin returns when it has no square to give. */
enum { REVERSI_OK = 0, REVERSI_FAILED = -1, REVERSI_CRASHED = -2 };

/* The board ----------------------------------------------------------------------------------------------------- */

/* Black moves first. The other side is 1 - side. */
enum { REVERSI_BLACK = 0, REVERSI_WHITE = 1, REVERSI_EMPTY = 2 };

/* The length of an array that holds any list of squares. */
enum { REVERSI_MAX_SQUARES = 256 };

/* 16 * row + column on every board size. Both count from 0 at the top left. */
typedef uint8_t ReversiSquare;

/* Plain data: copy it freely. */
typedef struct ReversiPosition {
    uint64_t discs[2][4]; /* For each side, 256 bits: square s is bit s % 64 of word s / 64. */
    uint32_t size;        /* 4, 6, 8, 10, 12, 14 or 16. */
    uint32_t to_move;     /* REVERSI_BLACK or REVERSI_WHITE. */
} ReversiPosition;

typedef struct ReversiMove {
    uint8_t side;
    ReversiSquare square;
} ReversiMove;

/* What the host offers ------------------------------------------------------------------------------------------ */

enum { REVERSI_HAS_SCORE = 1, REVERSI_HAS_DEPTH = 2, REVERSI_HAS_NODES = 4, REVERSI_IS_EXACT = 8 };

/* What a search found, for `reversi move`, `reversi analyze` and other onlookers. */
typedef struct ReversiThought {
    uint32_t struct_size;
    uint32_t flags;            /* REVERSI_HAS_... for each field that is filled in; REVERSI_IS_EXACT if proven. */
    double score;              /* The position's value for the mover, in discs if possible. */
    uint64_t nodes;            /* How many positions it visited. */
    uint32_t depth;            /* How many moves ahead it looked. */
    uint32_t line_length;      /* May be 0. */
    const ReversiSquare *line; /* The moves that it expects, its own first. */
} ReversiThought;

/* The host during one call. The functions at the end of this file are the easy way to use it. */
typedef struct ReversiHost ReversiHost;
struct ReversiHost {
    uint32_t struct_size;
    void *context; /* The host's own. */

    /* On one thread at a time. The last message stands. Each report is shown as it is made, so make one after each
       depth; the last is kept with the move. */
    void (*explain)(const ReversiHost *host, const char *message);
    void (*report)(const ReversiHost *host, const ReversiThought *thought);

    /* On any thread. Lists are in row-major order, and a list may be NULL if only its length is wanted. */
    int32_t (*should_stop)(const ReversiHost *host);
    int32_t (*is_cancelled)(const ReversiHost *host);
    uint32_t (*legal_moves)(const ReversiPosition *position, ReversiSquare *list);
    uint32_t (*flips)(const ReversiPosition *position, ReversiSquare square, ReversiSquare *list);
    uint32_t (*play)(ReversiPosition *position, ReversiSquare square);
};

/* The value of one option. The host has checked it against the option's declaration. */
typedef struct ReversiValue {
    const char *text; /* NULL if the option was not given and has no default. */
    double number;    /* For a number; 0 or 1 for a Boolean; a choice's place from 0; seconds for a duration. */
    int64_t integer;  /* The same without its fraction. */
    uint32_t given;   /* 1 if the user gave the value, 0 if it is the default. */
} ReversiValue;

typedef struct ReversiAgent ReversiAgent;

/* What a player is made from. */
typedef struct ReversiSetup {
    uint32_t struct_size;
    uint32_t value_count;
    const ReversiValue *values; /* One for each of the agent's options, in the order declared. */
    const ReversiAgent *agent;
    const ReversiHost *host;
} ReversiSetup;

/* What a player is told before each game. */
typedef struct ReversiGame {
    uint32_t struct_size;
    uint32_t size;
    uint32_t side; /* The side that this player has. */
    uint64_t seed;
    const ReversiHost *host;
} ReversiGame;

enum { REVERSI_TIME_UNLIMITED = 0, REVERSI_TIME_PER_MOVE = 1, REVERSI_TIME_CLOCK = 2 };

/* What a player knows when it must move. The host passes for a side that cannot. */
typedef struct ReversiTurn {
    uint32_t struct_size;
    uint32_t move_count;        /* At least 1. */
    const ReversiSquare *moves; /* The legal moves, in row-major order. */
    uint64_t move_set[4];       /* The same as 256 bits, like a side's discs. */
    ReversiPosition position;
    ReversiPosition start;      /* Where the game began. */
    const ReversiMove *history; /* The moves from start to position, without passes. */
    uint32_t history_length;
    uint32_t time_kind;         /* REVERSI_TIME_...; the three times are 0 when it is unlimited. */
    uint64_t time_limit_ns;     /* The time for this move, or what is left on the clock. */
    uint64_t increment_ns;      /* What the clock gains after each move. */
    uint64_t budget_ns;         /* A sensible time to spend on this move. */
    uint64_t seed;              /* The game's seed. */
    uint64_t random_state;      /* For reversi_random(). It follows from the seed and the number of empty squares. */
    const ReversiHost *host;
} ReversiTurn;

/* What the plugin offers ---------------------------------------------------------------------------------------- */

enum {
    REVERSI_OPTION_INTEGER = 0,
    REVERSI_OPTION_NUMBER = 1,
    REVERSI_OPTION_BOOLEAN = 2,
    REVERSI_OPTION_CHOICE = 3,
    REVERSI_OPTION_DURATION = 4,
    REVERSI_OPTION_PATH = 5,
    REVERSI_OPTION_TEXT = 6
};

/* A setting that users give as `depth = 3` in config.toml, or as `:depth=3` after the agent's name. */
typedef struct ReversiOption {
    uint32_t struct_size;
    uint32_t kind;            /* REVERSI_OPTION_... */
    const char *name;         /* Letters, digits, - and _. */
    const char *help;         /* One line; may be NULL. */
    const char *default_text; /* As a user would write it; NULL for none. */
    const char *allowed;      /* "1..60" for an integer or a number, "fast|slow" for a choice; otherwise NULL. */
} ReversiOption;

/* For ReversiAgent.sizes: REVERSI_SIZE(6) | REVERSI_SIZE(8). */
#define REVERSI_SIZE(size) (UINT32_C(1) << (size))

typedef uint64_t MastermindCode;
typedef struct MastermindTurn MastermindTurn;

struct ReversiAgent {
    uint32_t struct_size;
    uint32_t sizes;      /* The sizes that it plays; 0 for all. */
    const char *name;    /* Unique in the plugin. */
    const char *summary; /* One line; may be NULL. */
    const ReversiOption *const *options;
    uint32_t option_count;
    const void *data;    /* The plugin's own, for a create that serves several agents. */

    /* Returns one of turn->moves, or a failure, which forfeits the game. */
    int32_t (*choose)(void *player, ReversiTurn *turn);

    /* The next three may be NULL. */

    /* Stores a new player in *player, which starts as NULL, and returns REVERSI_OK or a failure. */
    int32_t (*create)(const ReversiSetup *setup, void **player);
    /* A player plays many games. For runs to repeat, forget here whatever would change a later choice. */
    int32_t (*new_game)(void *player, const ReversiGame *game);
    /* Called once for each create that succeeded, unless the worker is killed after a failure. */
    void (*destroy)(void *player);

    /* A Mastermind solver has this in place of choose and new_game: see mastermind_plugin.h. It stores a code in
     * *guess and returns REVERSI_OK, or a failure, which loses the game. Release 0.1.0 lacks it. */
    int32_t (*guess)(void *player, MastermindTurn *turn, MastermindCode *guess);
};

typedef struct ReversiPlugin {
    uint32_t struct_size;
    uint32_t abi_version; /* REVERSI_ABI_VERSION */
    const ReversiAgent *const *agents;
    uint32_t agent_count; /* At least 1. The first agent is the default. */
} ReversiPlugin;

/* The one function that a plugin exports. It may be called more than once, and may return NULL if it fails. */
REVERSI_EXPORT const ReversiPlugin *reversi_plugin_v1(void);

/* Helpers ------------------------------------------------------------------------------------------------------- */

static inline ReversiSquare reversi_square(int row, int column) { return (ReversiSquare)(16 * row + column); }
static inline int reversi_row(ReversiSquare square) { return square / 16; }
static inline int reversi_column(ReversiSquare square) { return square % 16; }

/* REVERSI_BLACK, REVERSI_WHITE or REVERSI_EMPTY. */
static inline uint32_t reversi_at(const ReversiPosition *position, ReversiSquare square) {
    uint32_t side = REVERSI_BLACK;
    while (side != REVERSI_EMPTY && !(position->discs[side][square / 64] >> square % 64 & 1)) side++;
    return side;
}

/* The number of discs that a side has. */
static inline int reversi_count(const ReversiPosition *position, uint32_t side) {
    int count = 0;
    for (int word = 0; word < 4; word++)
        for (uint64_t bits = position->discs[side][word]; bits; bits &= bits - 1) count++;
    return count;
}

/* Lists the moves of the side to move in any position, and returns how many there are. */
static inline int reversi_legal_moves(const ReversiTurn *turn, const ReversiPosition *position, ReversiSquare *list) {
    return (int)turn->host->legal_moves(position, list);
}

/* Lists the discs that a move would flip, and returns how many there are: 0 if the move is not legal. */
static inline int reversi_flips(const ReversiTurn *turn, const ReversiPosition *position, ReversiSquare square,
                                ReversiSquare *list) {
    return (int)turn->host->flips(position, square, list);
}

/* Plays a move, after which the opponent is to move even if it must pass. Returns the number of discs flipped:
 * 0 if the move is not legal, and the position is then unchanged. */
static inline int reversi_play(const ReversiTurn *turn, ReversiPosition *position, ReversiSquare square) {
    return (int)turn->host->play(position, square);
}

/* Gives the move to the other side. */
static inline void reversi_pass(ReversiPosition *position) { position->to_move = 1 - position->to_move; }

/* Whether to answer now: the budget is spent, or the game is called off. It reads the clock. */
static inline int reversi_should_stop(const ReversiTurn *turn) {
    const ReversiHost *host = turn->host;
    return host && REVERSI_HAS_FIELD(host, should_stop) && host->should_stop(host);
}

/* The next 64 random bits from a state (SplitMix64). */
static inline uint64_t reversi_draw(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline uint32_t reversi_draw_below(uint64_t *state, uint32_t bound) {
    uint64_t bits = reversi_draw(state);
    return (uint32_t)(((bits >> 32) * bound + ((bits & UINT32_MAX) * bound >> 32)) >> 32);
}

/* 64 random bits. Draw from nothing else, and a run repeats exactly from its seed. */
static inline uint64_t reversi_random(ReversiTurn *turn) { return reversi_draw(&turn->random_state); }

/* A number from 0 to bound - 1: the one that a built-in agent would draw. */
static inline uint32_t reversi_random_below(ReversiTurn *turn, uint32_t bound) {
    return reversi_draw_below(&turn->random_state, bound);
}

/* Says why a call failed: return reversi_fail(turn->host, "the book is missing"); */
static inline int32_t reversi_fail(const ReversiHost *host, const char *message) {
    if (host && REVERSI_HAS_FIELD(host, explain)) host->explain(host, message);
    return REVERSI_FAILED;
}

#ifdef __cplusplus
}
#endif

#endif
