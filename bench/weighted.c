/* A cheap agent with four weights, for bench/tuning.py. It looks one move ahead, and an edge is worth 10. */
#include <stdlib.h>

#include "reversi_plugin.h"

enum { CORNER, NEXT_TO_CORNER, DISC, MOBILITY, WEIGHTS };

static double evaluate(const ReversiTurn *turn, const double *weights, const ReversiPosition *after) {
    uint32_t own = turn->position.to_move, other = 1 - own;
    double value = -weights[MOBILITY] * reversi_legal_moves(turn, after, NULL);
    value += weights[DISC] * (reversi_count(after, own) - reversi_count(after, other));
    return value;
}

static double square_value(const double *weights, ReversiSquare square) {
    int row = square / 16, column = square % 16;
    row = row < 4 ? row : 7 - row;
    column = column < 4 ? column : 7 - column;
    if (row < 2 && column < 2) return weights[row + column == 0 ? CORNER : NEXT_TO_CORNER];
    return row == 0 || column == 0 ? 10 : 0;
}

static int32_t choose(void *state, ReversiTurn *turn) {
    ReversiSquare best[REVERSI_MAX_SQUARES];
    uint32_t ties = 0;
    double best_value = -1e300;
    for (uint32_t index = 0; index < turn->move_count; index++) {
        ReversiPosition after = turn->position;
        reversi_play(turn, &after, turn->moves[index]);
        double value = evaluate(turn, state, &after) + square_value(state, turn->moves[index]);
        if (value > best_value) {
            best_value = value;
            ties = 0;
        }
        if (value == best_value) best[ties++] = turn->moves[index];
    }
    return best[reversi_random_below(turn, ties)];
}

static int32_t create(const ReversiSetup *setup, void **state) {
    double *weights = malloc(WEIGHTS * sizeof *weights);
    if (!weights) return reversi_fail(setup->host, "out of memory");
    for (int index = 0; index < WEIGHTS; index++) weights[index] = setup->values[index].number;
    *state = weights;
    return REVERSI_OK;
}

#define WEIGHT(NAME, START)                                                                            \
    &(const ReversiOption) {                                                                           \
        .struct_size = sizeof(ReversiOption), .kind = REVERSI_OPTION_NUMBER, .name = NAME, .help = "", \
        .default_text = START, .allowed = "-1000..1000"                                                \
    }

/* The poor start: it grabs discs, and sees no worth in corners or mobility. */
static const ReversiOption *const options[] = {
    WEIGHT("corner", "0"), WEIGHT("next-to-corner", "10"), WEIGHT("disc", "10"), WEIGHT("mobility", "0")};

static const ReversiAgent agent = {
    .struct_size = sizeof(ReversiAgent),
    .name = "weighted",
    .summary = "The best move by four weights",
    .options = options,
    .option_count = WEIGHTS,
    .choose = choose,
    .create = create,
    .destroy = free,
};
static const ReversiAgent *const agents[] = {&agent};

const ReversiPlugin *reversi_plugin_v1(void) {
    static const ReversiPlugin plugin = {sizeof plugin, REVERSI_ABI_VERSION, agents, 1};
    return &plugin;
}
