// A Mastermind solver. To make it yours, change guess().
#include <set>

#include "mastermind_plugin.hpp"

namespace {

class MostHints {
public:
    explicit MostHints(const reversi::Options &options) : sample_(options["sample"].integer) {}

    mastermind::Code guess(mastermind::Turn &turn) const {
        // There may be millions of candidates, so look at a few that are evenly spread.
        const auto candidates = turn.candidates();
        size_t step = (candidates.size() + sample_ - 1) / sample_, best = 0, most = 0;
        for (size_t tried = 0; tried < candidates.size(); tried += step) {
            std::set<mastermind::Hint> hints;
            for (size_t secret = 0; secret < candidates.size(); secret += step)
                hints.insert(turn.score(candidates[secret], candidates[tried]));
            if (hints.size() > most) best = tried, most = hints.size();
        }
        return candidates[best];
    }

private:
    size_t sample_;
};

} // namespace

REVERSI_PLUGIN(mastermind::solver<MostHints>(
    "{{name}}", "Guesses the candidate that can get the most different hints",
    {reversi::option("sample", REVERSI_OPTION_INTEGER, "1..2000", "100", "Candidates to look at")}))
