// A host with smaller or larger structs than the header's. It prints each answer and how many reports it heard.
#include <cstdio>

#include "reversi_plugin.hpp"

// Reports, and plays the move whose place in the list is the seed. With the seed 1 it needs the host's rules.
struct BySeed {
    reversi::Square choose(reversi::Turn &turn) {
        turn.report(0, 1, 1);
        if (turn.data().seed == 1) turn.position().mobility();
        return turn.legal_moves().at(turn.data().seed);
    }
};

template <class Struct> struct Grown {
    Struct known{};
    int later[8] = {-1, -1, -1, -1, -1, -1, -1, -1};
};

struct Heard {
    int reports = 0;
    std::string message;
};

static void ask(size_t turn_size, size_t host_size, uint64_t seed) {
    const ReversiSquare moves[] = {10, 11, 12, 13};
    Heard heard;
    Grown<ReversiHost> host;
    host.known.struct_size = static_cast<uint32_t>(host_size);
    host.known.context = &heard;
    host.known.explain = [](auto own, const char *text) { static_cast<Heard *>(own->context)->message = text; };
    host.known.report = [](auto own, auto) { static_cast<Heard *>(own->context)->reports++; };
    host.known.legal_moves = [](auto, auto) { return 4u; };
    Grown<ReversiTurn> turn;
    turn.known.struct_size = static_cast<uint32_t>(turn_size);
    turn.known.move_count = 4;
    turn.known.moves = moves;
    turn.known.seed = seed;
    turn.known.host = &host.known;
    BySeed player;
    const int answer = reversi::agent<BySeed>("by-seed", "").choose(&player, &turn.known);
    std::printf("%d %d%s%s\n", answer, heard.reports, heard.message.empty() ? "" : " ", heard.message.c_str());
}

int main() {
    ask(sizeof(ReversiTurn), sizeof(ReversiHost), 3);
    ask(sizeof(Grown<ReversiTurn>), sizeof(Grown<ReversiHost>), 3);
    ask(sizeof(ReversiTurn), offsetof(ReversiHost, report), 3);
    ask(offsetof(ReversiTurn, seed), sizeof(ReversiHost), 3);
    ask(sizeof(ReversiTurn), offsetof(ReversiHost, legal_moves), 1);
}
