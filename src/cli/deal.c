#include "cli/commands.h"
#include "cli/common_flags.h"
#include "cli/output.h"
#include "cli/report.h"
#include "core/cards.h"

#include <handrank/cards.h>
#include <stdio.h>

static const flag count_flag = {"--count", "N", "how many lines to deal"};

static int run(const arguments *args) {
    const hr_game game = chosen_game(args, HR_GAME_HIGH);
    const uint64_t seed = flag_number(args, &seed_flag, 0, UINT64_MAX, 0);
    const uint64_t count = flag_number(args, &count_flag, 0, UINT64_MAX, 1);
    for (uint64_t i = 0; i < count; i++) {
        hr_card cards[10];
        hr_deal(game, seed, i, 10, 1, cards, NULL);
        for (size_t at = 0; at < 10; at++) {
            printf("%s%c", hr_name_card(cards[at]).text, at < 9 ? ' ' : '\n');
        }
    }
    return STATUS_DONE;
}

const command deal_command = {
    .name = "deal",
    .summary = "deal random hands",
    .about = "Deals two five-card hands a line.",
    .examples = "  handrank deal --count 5",
    .flags = {&count_flag, &seed_flag, &game_flag},
    .run = run,
};
