/* Two agents from one idea that beginners find odd: early in a game, it pays to have few discs, well hidden. */
#include <limits.h>

#include "reversi_plugin.h"

enum { CORNER = 100 };

typedef int (*Cost)(const ReversiTurn *turn, ReversiSquare move);

static int touches_empty(const ReversiPosition *position, int row, int column) {
    int size = (int)position->size;
    for (int r = row > 0 ? row - 1 : 0; r <= row + 1 && r < size; r++)
        for (int c = column > 0 ? column - 1 : 0; c <= column + 1 && c < size; c++)
            if (reversi_at(position, reversi_square(r, c)) == REVERSI_EMPTY) return 1;
    return 0;
}

static int is_corner(const ReversiTurn *turn, ReversiSquare square) {
    int last = (int)turn->position.size - 1;
    return reversi_row(square) % last == 0 && reversi_column(square) % last == 0;
}

/* Discs next to an empty square are what gives the opponent moves, and a corner is the worst move to give. */
static int frontier(const ReversiTurn *turn, ReversiSquare move) {
    ReversiPosition next = turn->position;
    ReversiSquare replies[REVERSI_MAX_SQUARES];
    int cost = -CORNER * is_corner(turn, move);
    reversi_play(turn, &next, move);
    for (int index = reversi_legal_moves(turn, &next, replies); index-- > 0;)
        cost += CORNER * is_corner(turn, replies[index]);
    for (int row = 0; row < (int)next.size; row++)
        for (int column = 0; column < (int)next.size; column++)
            if (reversi_at(&next, reversi_square(row, column)) == turn->position.to_move)
                cost += touches_empty(&next, row, column);
    return cost;
}

static int flips(const ReversiTurn *turn, ReversiSquare move) {
    return reversi_flips(turn, &turn->position, move, NULL) - CORNER * is_corner(turn, move);
}

/* Of k moves that cost the same, each ends up chosen with the chance 1/k. */
static int32_t cheapest(ReversiTurn *turn, Cost cost_of) {
    int32_t best = REVERSI_FAILED;
    int least = INT_MAX;
    for (uint32_t index = 0, ties = 0; index < turn->move_count; index++) {
        int cost = cost_of(turn, turn->moves[index]);
        if (cost > least) continue;
        ties = cost < least ? 1 : ties + 1;
        least = cost;
        if (reversi_random_below(turn, ties) == 0) best = turn->moves[index];
    }
    return best;
}

static int32_t choose_by_frontier(void *player, ReversiTurn *turn) {
    (void)player;
    return cheapest(turn, frontier);
}

static int32_t choose_by_flips(void *player, ReversiTurn *turn) {
    (void)player;
    return cheapest(turn, flips);
}

static const ReversiAgent by_frontier = {
    .struct_size = sizeof(ReversiAgent),
    .name = "frontier",
    .summary = "Keeps its discs away from empty squares",
    .choose = choose_by_frontier,
};

static const ReversiAgent by_flips = {
    .struct_size = sizeof(ReversiAgent),
    .name = "fewest-flips",
    .summary = "Takes a corner, or else flips as few discs as it can",
    .choose = choose_by_flips,
};

const ReversiPlugin *reversi_plugin_v1(void) {
    static const ReversiAgent *const agents[] = {&by_frontier, &by_flips};
    static const ReversiPlugin plugin = {sizeof plugin, REVERSI_ABI_VERSION, agents, 2};
    return &plugin;
}
