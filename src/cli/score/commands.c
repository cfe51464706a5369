#include "cli/commands.h"
#include "cli/score/scoring.h"

static int run_compare(const arguments *args) {
    return run_scoring(args, HR_GAME_HIGH, 2);
}

const command compare_command = {
    .name = "compare",
    .summary = "say which of the two hands on each line wins",
    .operands = "[FILE...]",
    .about = "Each line holds two hands, called Black and White, then the board if the game has\n"
             "one. Prints 'Black wins.', 'White wins.' or 'Tie.' With no FILE, or '-', reads\n"
             "standard input. In the default game, high, A-2-3-4-5 is a straight; with\n"
             "--game contest (UVa 10315) it is not.",
    .examples = "  handrank compare --cards '2H 3D 5S 9C KD 2C 3H 4S 8C AH' --explain\n"
                "  handrank compare --game holdem --summary deals.txt",
    .flags = {SCORING_FLAGS, &one_deck_flag},
    .repeatable = {&na_flag},
    .run = run_compare,
};

static int run_rank(const arguments *args) {
    return run_scoring(args, HR_GAME_HIGH, 1);
}

const command rank_command = {
    .name = "rank",
    .summary = "print the rank and category of the hand on each line",
    .operands = "[FILE...]",
    .about = "Each line holds one hand, then the board if the game has one. Prints the hand's\n"
             "rank, where 1 is the best, and its category. Hi-lo games add the rank of the low.\n"
             "With no FILE, or '-', reads standard input. The default game is high.",
    .examples = "  handrank rank --cards 'As Ks Qs Js 10s' --explain\n"
                "  handrank rank --input ids --columns 1-7 --format npy -o ranks.npy hands.csv",
    .flags = {SCORING_FLAGS},
    .repeatable = {&na_flag},
    .run = run_rank,
};
