// Mastermind solvers in C++17: a solver is a class, and an exception loses one game.
//
//     struct Lowest {
//         mastermind::Code guess(mastermind::Turn &turn) { return turn.candidates()[0]; }
//     };
//     REVERSI_PLUGIN(mastermind::solver<Lowest>("lowest", "Guesses the lowest candidate"))
//
// The class may also have a constructor that takes `const reversi::Options &`.
// All of this is inline over mastermind_plugin.h, which says what a solver may rely on.
#ifndef MASTERMIND_PLUGIN_HPP
#define MASTERMIND_PLUGIN_HPP

#include "mastermind_plugin.h"
#include "reversi_plugin.hpp"

namespace mastermind {

using Code = MastermindCode;
using Hint = MastermindHint;
using Clue = MastermindClue;

// A view of one of the host's lists. It may be used only during the call that it came from.
template <class Item> class List {
public:
    List(const Item *first, size_t size) : first_(first), size_(size) {}

    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Item *begin() const { return first_; }
    const Item *end() const { return first_ + size_; }
    const Item &operator[](size_t index) const { return first_[index]; }

private:
    const Item *first_;
    size_t size_;
};

// What a solver knows when it must guess.
class Turn {
public:
    explicit Turn(MastermindTurn &data) : data_(data) {}

    // The guesses so far with their hints, oldest first.
    List<Clue> clues() const { return {data_.clues, data_.clue_count}; }
    // The codes that fit them all, lowest first. There is at least one.
    List<Code> candidates() const { return {data_.candidates, data_.candidate_count}; }
    // Every valid code, lowest first.
    List<Code> codes() const { return {data_.codes, data_.code_count}; }
    // The hint that one code gives for another.
    Hint score(Code secret, Code guess) const { return data_.score(secret, guess); }
    // The code with these digits or colours.
    Code code(const std::vector<uint8_t> &symbols) const {
        return data_.make_code(symbols.data(), static_cast<uint32_t>(symbols.size()));
    }
    // A seeded number from 0 to bound - 1.
    size_t random_below(size_t bound) { return mastermind_random_below(&data_, static_cast<uint32_t>(bound)); }
    // The rules: length, first_symbol, symbol_count and flags.
    const MastermindTurn &data() const { return data_; }

private:
    MastermindTurn &data_;
};

// Describes the solver whose players are objects of the class Solver. The strings must be literals.
template <class Solver>
ReversiAgent solver(const char *name, const char *summary, std::initializer_list<ReversiOption> options = {}) {
    ReversiAgent result = reversi::detail::describe<Solver>(name, summary, options);
    result.guess = [](void *player, MastermindTurn *given, Code *guess) {
        MastermindTurn data = reversi::detail::read(given);
        return reversi::detail::guarded(data.host, [&] {
            Turn turn(data);
            *guess = static_cast<Solver *>(player)->guess(turn);
            return REVERSI_OK;
        });
    };
    return result;
}

} // namespace mastermind

#endif
