#include "cli/commands.h"
#include "cli/score/scoring.h"

static int run(const arguments *args) {
    return run_scoring(args, HR_GAME_HIGH, 1);
}

const command rank_command = {
    .name = "rank",
    .summary = "give each line's hand its rank and category",
    .operands = "[FILE...]",
    .about = "Each line holds one hand, then the board if the game has one. The answer is its\n"
             "rank, where 1 is the best, and its category; hi-lo games add the low's rank.\n"
             "With no FILE, or '-', reads standard input. The default game is high.",
    .examples = "  handrank rank --cards 'As Ks Qs Js 10s' --explain\n"
                "  handrank rank --input ids --columns 1-7 --format npy -o ranks.npy hands.csv",
    .flags = {SCORING_FLAGS},
    .run = run,
};
