/* A Reversi agent that looks a few moves ahead. To make it yours, start with evaluate(). */
#include <limits.h>
#include <stdlib.h>

#include "reversi_plugin.h"

enum { CORNER = 25, WIN = 10000 };

typedef struct {
    int depth;
} Player;

static int corners(const ReversiPosition *position, uint32_t side) {
    int last = (int)position->size - 1, count = 0;
    for (int row = 0; row <= last; row += last)
        for (int column = 0; column <= last; column += last)
            count += reversi_at(position, reversi_square(row, column)) == side;
    return count;
}

/* A guess at the value of a position for the side to move: corners, which never flip, and moves to choose from. */
static int evaluate(const ReversiTurn *turn, ReversiPosition position) {
    uint32_t own = position.to_move, other = 1 - own;
    int mobility = reversi_legal_moves(turn, &position, NULL);
    reversi_pass(&position);
    mobility -= reversi_legal_moves(turn, &position, NULL);
    return CORNER * (corners(&position, own) - corners(&position, other)) + mobility;
}

/* The value of a position for the side to move, if both sides play their best for `depth` moves. */
static int search(const ReversiTurn *turn, ReversiPosition position, int depth) {
    ReversiSquare moves[REVERSI_MAX_SQUARES];
    int count = reversi_legal_moves(turn, &position, moves), best = INT_MIN;
    ReversiPosition passed = position;
    reversi_pass(&passed);
    if (count == 0 && reversi_legal_moves(turn, &passed, NULL) == 0)
        return WIN * (reversi_count(&position, position.to_move) - reversi_count(&position, passed.to_move));
    if (depth == 0) return evaluate(turn, position);
    if (count == 0) return -search(turn, passed, depth);

    for (int index = 0; index < count; index++) {
        ReversiPosition next = position;
        reversi_play(turn, &next, moves[index]);
        int value = -search(turn, next, depth - 1);
        if (value > best) best = value;
    }
    return best;
}

static int32_t choose(void *state, ReversiTurn *turn) {
    const Player *player = (const Player *)state;
    ReversiSquare best[REVERSI_MAX_SQUARES];
    uint32_t ties = 0;
    int best_value = INT_MIN;
    for (uint32_t index = 0; index < turn->move_count; index++) {
        ReversiPosition next = turn->position;
        reversi_play(turn, &next, turn->moves[index]);
        int value = -search(turn, next, player->depth - 1);
        if (value > best_value) {
            best_value = value;
            ties = 0;
        }
        if (value == best_value) best[ties++] = turn->moves[index];
    }
    return best[reversi_random_below(turn, ties)];
}

static int32_t create(const ReversiSetup *setup, void **state) {
    Player *player = (Player *)malloc(sizeof *player);
    if (!player) return reversi_fail(setup->host, "out of memory");
    player->depth = (int)setup->values[0].integer;
    *state = player;
    return REVERSI_OK;
}

static const ReversiOption depth_option = {
    .struct_size = sizeof(ReversiOption),
    .kind = REVERSI_OPTION_INTEGER,
    .name = "depth",
    .help = "Moves to look ahead",
    .default_text = "2",
    .allowed = "1..8",
};
static const ReversiOption *const options[] = {&depth_option};

static const ReversiAgent agent = {
    .struct_size = sizeof(ReversiAgent),
    .name = "{{name}}",
    .summary = "Looks ahead for corners and mobility",
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .choose = choose,
    .create = create,
    .destroy = free,
};
static const ReversiAgent *const agents[] = {&agent};

const ReversiPlugin *reversi_plugin_v1(void) {
    static const ReversiPlugin plugin = {sizeof plugin, REVERSI_ABI_VERSION, agents, sizeof agents / sizeof *agents};
    return &plugin;
}
