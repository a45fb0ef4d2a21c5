// Plays a student's program for Caltech's CS2, on Linux or macOS. The program keeps its own 8x8 board, and can only
// follow a game from the start, so mark with --no-openings.
#include <csignal>
#include <cstdio>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "reversi_plugin.hpp"

class Caltech {
public:
    ~Caltech() { end(); }

    void new_game(const ReversiGame &game) {
        end();
        int ends[2];
        if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 || (student_ = fork()) < 0)
            throw std::runtime_error("cannot start the program");
        if (student_ == 0) {
            dup2(ends[1], 0), dup2(ends[1], 1), close(ends[0]);
            execl("./student", "student", game.side == REVERSI_BLACK ? "Black" : "White", nullptr);
            _exit(1);
        }
        close(ends[1]);
        std::signal(SIGPIPE, SIG_IGN);
        pipe_ = fdopen(ends[0], "r"), side_ = game.side, told_ = 0, guesses_ = 0;
        char line[100];
        if (!std::fgets(line, sizeof line, pipe_)) throw std::runtime_error("the program never said \"Init done\"");
    }

    reversi::Square choose(reversi::Turn &turn) {
        const ReversiTurn &data = turn.data();
        const ReversiMove *first = data.history + told_, *last = data.history + data.history_length;
        const bool is_set_up = turn.position().count(0) + turn.position().count(1) != int(4 + data.history_length);
        if (is_set_up || std::any_of(first, last, [&](ReversiMove move) { return move.side == side_; })) {
            // The check asks for one move in the middle of a game. A second means that this game had an opening.
            if (guesses_++ > 0) throw std::runtime_error("the program cannot follow an opening; add --no-openings");
            return data.moves[0];
        }
        // It hears of each of the opponent's moves, and answers all but the last with a pass.
        const int moves_left = (61 - int(data.history_length)) / 2;
        const long milliseconds = data.budget_ns ? long(data.budget_ns / 1000000) * moves_left : -1;
        int x = -1, y = -1;
        if (first == last) ask(x, y, milliseconds);
        for (; first != last; first++) ask(x = reversi_column(first->square), y = reversi_row(first->square), milliseconds);
        if (x < 0 || x > 7 || y < 0 || y > 7) throw std::runtime_error("the program passed, though it has a move");
        told_ = data.history_length + 1;
        return reversi_square(y, x);
    }

private:
    // Sends the opponent's move, and puts the program's in its place.
    void ask(int &x, int &y, long milliseconds) {
        dprintf(fileno(pipe_), "%d %d %ld\n", x, y, milliseconds);
        if (std::fscanf(pipe_, "%d %d", &x, &y) != 2) throw std::runtime_error("the program gave no move");
    }

    // The end of its input ends the program.
    void end() {
        if (pipe_) std::fclose(pipe_), waitpid(student_, nullptr, 0);
        pipe_ = nullptr;
    }

    std::FILE *pipe_ = nullptr;
    pid_t student_ = 0;
    uint32_t side_ = 0, told_ = 0, guesses_ = 0;
};

REVERSI_PLUGIN(reversi::agent<Caltech>("caltech", "A program for Caltech's CS2", {}, REVERSI_SIZE(8)))
