/* A Mastermind solver. To make it yours, change guess(). */
#include <stdlib.h>

#include "mastermind_plugin.h"

typedef struct {
    uint32_t sample;
} Solver;

static int32_t guess(void *state, MastermindTurn *turn, MastermindCode *best) {
    /* There may be millions of candidates, so look at a few that are evenly spread. */
    const Solver *solver = (const Solver *)state;
    uint32_t count = turn->candidate_count, step = (count + solver->sample - 1) / solver->sample, most = 0;
    for (uint32_t tried = 0; tried < count; tried += step) {
        uint32_t sizes[MASTERMIND_HINTS] = {0}, hints = 0;
        for (uint32_t secret = 0; secret < count; secret += step)
            hints += sizes[mastermind_score(turn, turn->candidates[secret], turn->candidates[tried])]++ == 0;
        if (hints > most) *best = turn->candidates[tried], most = hints;
    }
    return REVERSI_OK;
}

static int32_t create(const ReversiSetup *setup, void **state) {
    Solver *solver = (Solver *)malloc(sizeof *solver);
    if (!solver) return reversi_fail(setup->host, "out of memory");
    solver->sample = (uint32_t)setup->values[0].integer;
    *state = solver;
    return REVERSI_OK;
}

static const ReversiOption sample_option = {
    .struct_size = sizeof(ReversiOption),
    .kind = REVERSI_OPTION_INTEGER,
    .name = "sample",
    .help = "Candidates to look at",
    .default_text = "100",
    .allowed = "1..2000",
};
static const ReversiOption *const options[] = {&sample_option};

static const ReversiAgent agent = {
    .struct_size = sizeof(ReversiAgent),
    .name = "{{name}}",
    .summary = "Guesses the candidate that can get the most different hints",
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .guess = guess,
    .create = create,
    .destroy = free,
};
static const ReversiAgent *const agents[] = {&agent};

const ReversiPlugin *reversi_plugin_v1(void) {
    static const ReversiPlugin plugin = {sizeof plugin, REVERSI_ABI_VERSION, agents, sizeof agents / sizeof *agents};
    return &plugin;
}
