// Alpha-beta search one move deep, then two, and so on, so that there is an answer whenever time runs out.
#include <algorithm>

#include "reversi_plugin.hpp"

namespace {

using reversi::Position;
using reversi::Square;

constexpr int INFINITE = 1'000'000;
constexpr int WIN = 1000;
constexpr int STABLE_DISC = 8;

// A run of one side's discs along an edge from a corner can never be flipped.
int anchored(const Position &position, reversi::Side side) {
    int last = position.size() - 1, count = 0;
    for (int row : {0, last})
        for (int column : {0, last}) {
            int down = row ? -1 : 1, across = column ? -1 : 1;
            for (int step = 0; step < last && position.at(row + step * down, column) == side; step++) count++;
            for (int step = 0; step < last && position.at(row, column + step * across) == side; step++) count++;
        }
    return count;
}

struct OutOfTime {};

class Search {
public:
    explicit Search(const reversi::Turn &turn) : turn_(turn) {}

    uint64_t nodes() const { return nodes_; }

    int value(const Position &position, int depth, int alpha, int beta) {
        if (++nodes_ % 1024 == 0 && turn_.should_stop()) throw OutOfTime{};
        int own = position.mobility(), other = position.pass().mobility();
        if (own + other == 0) return WIN * position.margin(position.to_move());
        if (depth == 0)
            return own - other +
                   STABLE_DISC * (anchored(position, position.to_move()) - anchored(position, position.opponent()));
        if (own == 0) return -value(position.pass(), depth, -beta, -alpha);

        for (Square move : position.legal_moves()) {
            alpha = std::max(alpha, -value(position.after(move), depth - 1, -beta, -alpha));
            if (alpha >= beta) break;
        }
        return alpha;
    }

private:
    const reversi::Turn &turn_;
    uint64_t nodes_ = 0;
};

class Deepening {
public:
    explicit Deepening(const reversi::Options &options)
        : depth_(static_cast<int>(options["depth"].integer)), fills_time_(!options["depth"].given) {}

    Square choose(reversi::Turn &turn) {
        const Position position = turn.position();
        int empties = position.size() * position.size() - position.count(REVERSI_BLACK) - position.count(REVERSI_WHITE);
        bool timed = turn.data().time_kind != REVERSI_TIME_UNLIMITED;
        int deepest = fills_time_ && timed ? empties : std::min(depth_, empties);

        // The best move so far stays in front: searched first, it cuts the others short.
        std::vector<Square> moves = turn.legal_moves();
        std::swap(moves[0], moves[turn.random_below(moves.size())]);
        Search search(turn);
        try {
            for (int depth = 1; depth <= deepest; depth++) {
                int best = -INFINITE;
                for (Square &move : moves) {
                    int value = -search.value(position.after(move), depth - 1, -INFINITE, -best);
                    if (value <= best) continue;
                    best = value;
                    std::swap(moves[0], move);
                }
                bool is_decided = best <= -WIN || best >= WIN;
                turn.report(is_decided ? best / WIN : best / 4.0, static_cast<uint32_t>(depth), search.nodes());
            }
        } catch (const OutOfTime &) {
        }
        return moves[0];
    }

private:
    int depth_;
    bool fills_time_;
};

} // namespace

REVERSI_PLUGIN(reversi::agent<Deepening>(
    "deepening", "Alpha-beta with iterative deepening, for stable edges and mobility",
    {reversi::option("depth", REVERSI_OPTION_INTEGER, "1..60", "4",
                     "Moves to look ahead; left unset under a time limit, as many as time allows")}))
