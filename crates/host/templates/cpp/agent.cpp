// A Reversi agent that looks a few moves ahead. To make it yours, start with evaluate().
#include <algorithm>
#include <climits>

#include "reversi_plugin.hpp"

namespace {

using reversi::Position;
using reversi::Square;

constexpr int CORNER = 25;
constexpr int WIN = 10000;

int corners(const Position &position, reversi::Side side) {
    int last = position.size() - 1, count = 0;
    for (int row : {0, last})
        for (int column : {0, last}) count += position.at(row, column) == side;
    return count;
}

// A guess at the value of a position for the side to move: corners, which never flip, and moves to choose from.
int evaluate(const Position &position) {
    int mobility = position.mobility() - position.pass().mobility();
    return CORNER * (corners(position, position.to_move()) - corners(position, position.opponent())) + mobility;
}

// The value of a position for the side to move, if both sides play their best for `depth` moves.
int search(const Position &position, int depth) {
    if (position.is_over()) return WIN * position.margin(position.to_move());
    if (depth == 0) return evaluate(position);
    if (position.mobility() == 0) return -search(position.pass(), depth);

    int best = INT_MIN;
    for (Square move : position.legal_moves()) best = std::max(best, -search(position.after(move), depth - 1));
    return best;
}

class Lookahead {
public:
    explicit Lookahead(const reversi::Options &options) : depth_(static_cast<int>(options["depth"].integer)) {}

    Square choose(reversi::Turn &turn) {
        return turn.best_by([&](Square move) { return -search(turn.position().after(move), depth_ - 1); });
    }

private:
    int depth_;
};

} // namespace

REVERSI_PLUGIN(reversi::agent<Lookahead>(
    "{{name}}", "Looks ahead for corners and mobility",
    {reversi::option("depth", REVERSI_OPTION_INTEGER, "1..8", "2", "Moves to look ahead")}))
