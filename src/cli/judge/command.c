#include "cli/judge/contests.h"

#include "cli/commands.h"
#include "cli/score/scoring.h"
#include "cli/support/output.h"
#include "cli/support/report.h"

#include <string.h>

#define GAME_NAMES "poker, rounds, points or stones"
#define POKER_FLAGS                                                                                \
    &one_deck_flag, &cards_flag, &on_error_flag, &input_flag, &columns_flag, &delimiter_flag

static int judge_numbers(const arguments *args, const contest_game *game) {
    static const flag *const for_poker[] = {POKER_FLAGS};
    refuse_flags(args, for_poker, HR_COUNT_OF(for_poker), "applies only to 'judge poker'");
    (void)chosen_kernel(args); /* these two are unused here, but a wrong value is still a mistake */
    (void)chosen_threads(args);
    const uint64_t header_lines = chosen_row_format(args, HR_GAME_CONTEST, 2).header_lines;
    const char *path = args->operand_count > 0 ? args->operands[0] : "-";
    open_output(flag_text(args, &output_flag), &path, 1);
    user_input input;
    if (open_input(&input, path)) {
        judge_source(&input.source, game, header_lines, &input.listener, &input.why);
    }
    return close_input(&input);
}

static int run(const arguments *args) {
    if (args->operand_count == 0) {
        fail_usage("judge needs a game: " GAME_NAMES);
    }
    if (args->operand_count > 2) {
        fail_usage("judge takes one file");
    }
    const char *name = args->operands[0];
    arguments rest = *args;
    rest.operands++;
    rest.operand_count--;
    if (strcmp(name, "poker") == 0) {
        return run_scoring(&rest, HR_GAME_CONTEST, 2);
    }
    const contest_game *game = find_contest_game(name);
    if (game == NULL) {
        fail_usage("judge takes " GAME_NAMES ", not '%s'", quoted(name).text);
    }
    return judge_numbers(&rest, game);
}

const command judge_command = {
    .name = "judge",
    .summary = "solve a programming contest's card or game problem",
    .operands = "poker|rounds|points|stones [FILE]",
    .about = "Solves a programming contest problem, in the format that its online judge expects.\n"
             "With no FILE, or '-', reads standard input.\n\n"
             "  poker   UVa 10315: the same as 'compare --game contest'\n"
             "  rounds  Baekjoon 10801: two lines of the numbers 1 to 10; gives A, B or D\n"
             "  points  Baekjoon 2511: two lines of the numbers 0 to 9; gives totals and winner\n"
             "  stones  Baekjoon 9655: a number of stones; gives SK or CY",
    .examples = "  echo 5 | handrank judge stones\n"
                "  handrank judge poker tests.in -o tests.out",
    .flags = {&output_flag, &header_flag, POKER_FLAGS, &threads_flag, &kernel_flag},
    .run = run,
};
