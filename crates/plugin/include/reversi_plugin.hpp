// Reversi Lab plugins in C++17: an agent is a class, and an exception forfeits one game.
//
//     struct Greedy {
//         reversi::Square choose(reversi::Turn &turn) {
//             return turn.best_by([&](reversi::Square move) { return turn.position().flips(move).size(); });
//         }
//     };
//     REVERSI_PLUGIN(reversi::agent<Greedy>("greedy", "Flips the most discs"))
//
// The class may also have a constructor that takes `const reversi::Options &`, and `new_game(const ReversiGame &)`.
// All of this is inline over reversi_plugin.h, which states the rules on memory and threads.
#ifndef REVERSI_PLUGIN_HPP
#define REVERSI_PLUGIN_HPP

#include <algorithm>
#include <cstring>
#include <exception>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "reversi_plugin.h"

namespace reversi {

using Square = ReversiSquare;
using Side = uint32_t;

namespace detail {

// The host's struct as this header knows it. Fields that the host lacks are zero.
template <class Struct> Struct read(const Struct *theirs) {
    Struct ours{};
    if (theirs) std::memcpy(&ours, theirs, std::min<size_t>(theirs->struct_size, sizeof ours));
    return ours;
}

// A function of the host that an agent cannot do without.
template <class Function> Function need(const ReversiHost *host, Function ReversiHost::*member) {
    // A search calls this at every node, so a host that is large enough is not copied.
    const bool is_whole = host && host->struct_size >= sizeof *host;
    if (const Function function = is_whole ? host->*member : read(host).*member) return function;
    throw std::runtime_error("the host lacks a function that this plugin calls; use a later Reversi Lab");
}

} // namespace detail

// The discs and the side to move. It may be copied freely, but used only during the call that it came from.
class Position {
public:
    Position(const ReversiPosition &data, const ReversiHost *host) : data_(data), host_(host) {}

    int size() const { return static_cast<int>(data_.size); }
    Side to_move() const { return data_.to_move; }
    Side opponent() const { return 1 - data_.to_move; }
    // REVERSI_BLACK, REVERSI_WHITE or REVERSI_EMPTY.
    Side at(int row, int column) const { return reversi_at(&data_, reversi_square(row, column)); }
    int count(Side side) const { return reversi_count(&data_, side); }
    int margin(Side side) const { return count(side) - count(1 - side); }
    int mobility() const { return static_cast<int>(list_moves(nullptr)); }
    bool is_over() const { return mobility() == 0 && pass().mobility() == 0; }

    std::vector<Square> legal_moves() const {
        Square list[REVERSI_MAX_SQUARES];
        return std::vector<Square>(list, list + list_moves(list));
    }

    std::vector<Square> flips(Square move) const {
        Square list[REVERSI_MAX_SQUARES];
        return std::vector<Square>(list, list + detail::need(host_, &ReversiHost::flips)(&data_, move, list));
    }

    // The position after a legal move, with the opponent to move even if it must pass.
    Position after(Square move) const {
        Position next = *this;
        if (detail::need(host_, &ReversiHost::play)(&next.data_, move) == 0)
            throw std::invalid_argument("r" + std::to_string(reversi_row(move)) + "c" +
                                        std::to_string(reversi_column(move)) + " is not a legal move");
        return next;
    }

    Position pass() const {
        Position next = *this;
        reversi_pass(&next.data_);
        return next;
    }

private:
    uint32_t list_moves(Square *list) const { return detail::need(host_, &ReversiHost::legal_moves)(&data_, list); }

    ReversiPosition data_;
    const ReversiHost *host_;
};

// What a player knows when it must move.
class Turn {
public:
    explicit Turn(ReversiTurn &data) : data_(data) {}

    Position position() const { return {data_.position, data_.host}; }
    // At least one.
    std::vector<Square> legal_moves() const { return std::vector<Square>(data_.moves, data_.moves + data_.move_count); }
    // A seeded number from 0 to bound - 1.
    size_t random_below(size_t bound) { return reversi_random_below(&data_, static_cast<uint32_t>(bound)); }
    bool should_stop() const { return reversi_should_stop(&data_) != 0; }
    // Tells onlookers what the search found. The score is for the mover, in discs if possible.
    void report(double score, uint32_t depth, uint64_t nodes) const {
        const uint32_t flags = REVERSI_HAS_SCORE | REVERSI_HAS_DEPTH | REVERSI_HAS_NODES;
        const ReversiThought thought{sizeof thought, flags, score, nodes, depth, 0, nullptr};
        if (const auto tell = detail::read(data_.host).report) tell(data_.host, &thought);
    }
    // The history, the times and the seed.
    ReversiTurn &data() { return data_; }

    // The legal move with the greatest key. A tie is broken at random.
    template <class Key> Square best_by(Key key) {
        std::vector<Square> best{data_.moves[0]};
        auto best_key = key(best[0]);
        for (uint32_t index = 1; index < data_.move_count; index++) {
            auto next_key = key(data_.moves[index]);
            if (best_key < next_key) best.clear(), best_key = next_key;
            if (!(next_key < best_key)) best.push_back(data_.moves[index]);
        }
        return best[random_below(best.size())];
    }

private:
    ReversiTurn &data_;
};

// The values of an agent's options: options["depth"].integer. Copy what the player needs to keep.
class Options {
public:
    explicit Options(const ReversiSetup &setup) : setup_(setup) {}

    const ReversiValue &operator[](const std::string &name) const {
        for (uint32_t index = 0; index < setup_.value_count; index++)
            if (name == setup_.agent->options[index]->name) return setup_.values[index];
        throw std::out_of_range("the agent declares no option called " + name);
    }

private:
    const ReversiSetup &setup_;
};

// option("depth", REVERSI_OPTION_INTEGER, "1..8", "3", "Moves to look ahead"). The strings must be literals.
inline ReversiOption option(const char *name, uint32_t kind, const char *allowed, const char *default_text,
                            const char *help) {
    return {sizeof(ReversiOption), kind, name, help, default_text, allowed};
}

namespace detail {

template <class Body> int32_t guarded(const ReversiHost *host, Body body) noexcept {
    try {
        return body();
    } catch (const std::exception &error) {
        reversi_fail(host, (std::string("it threw an exception: ") + error.what()).c_str());
    } catch (...) {
        reversi_fail(host, "it threw something that is not a std::exception");
    }
    return REVERSI_CRASHED;
}

template <class Player, class = void> struct HasNewGame : std::false_type {};
template <class Player> struct HasNewGame<Player, std::void_t<decltype(&Player::new_game)>> : std::true_type {};

// Descriptions stay valid for good, so they are never freed.
template <class Item> const Item *const *keep(std::initializer_list<Item> items) {
    const Item **list = new const Item *[items.size() + 1]();
    size_t count = 0;
    for (const Item &item : items) list[count++] = new Item(item);
    return list;
}

inline const ReversiPlugin *plugin(std::initializer_list<ReversiAgent> agents) {
    const auto count = static_cast<uint32_t>(agents.size());
    return new ReversiPlugin{sizeof(ReversiPlugin), REVERSI_ABI_VERSION, keep(agents), count};
}

// What an agent of either game has.
template <class Player>
ReversiAgent describe(const char *name, const char *summary, std::initializer_list<ReversiOption> options) {
    ReversiAgent result{};
    result.struct_size = sizeof result;
    result.name = name;
    result.summary = summary;
    result.options = detail::keep(options);
    result.option_count = static_cast<uint32_t>(options.size());
    result.create = [](const ReversiSetup *given, void **player) {
        const ReversiSetup setup = detail::read(given);
        return detail::guarded(setup.host, [&] {
            if constexpr (std::is_constructible_v<Player, const Options &>) *player = new Player(Options(setup));
            else *player = new Player();
            return REVERSI_OK;
        });
    };
    result.destroy = [](void *player) { delete static_cast<Player *>(player); };
    return result;
}

} // namespace detail

// Describes the agent whose players are objects of the class Player. The strings must be literals.
template <class Player>
ReversiAgent agent(const char *name, const char *summary, std::initializer_list<ReversiOption> options = {},
                   uint32_t sizes = 0) {
    ReversiAgent result = detail::describe<Player>(name, summary, options);
    result.sizes = sizes;
    result.new_game = [](void *player, const ReversiGame *given) {
        const ReversiGame game = detail::read(given);
        return detail::guarded(game.host, [&] {
            if constexpr (detail::HasNewGame<Player>::value) static_cast<Player *>(player)->new_game(game);
            return REVERSI_OK;
        });
    };
    result.choose = [](void *player, ReversiTurn *given) {
        ReversiTurn data = detail::read(given);
        return detail::guarded(data.host, [&] {
            Turn turn(data);
            return static_cast<Player *>(player)->choose(turn);
        });
    };
    return result;
}

} // namespace reversi

// Exports one or more reversi::agent<...>(...), separated by commas.
#define REVERSI_PLUGIN(...) \
    extern "C" const ReversiPlugin *reversi_plugin_v1(void) { return reversi::detail::plugin({__VA_ARGS__}); }

#endif
