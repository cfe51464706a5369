#include "cli/verify/verify.h"

#include "cli/commands.h"
#include "cli/support/common_flags.h"
#include "cli/support/report.h"
#include "cli/support/row_flags.h"
#include "cli/support/terminal.h"

#include <stdlib.h>

enum { RANDOM_LINES = 100000, QUICK_DEALS = 2000, EXHAUSTIVE_DEALS = 100000 };
enum { DEFAULT_TIMEOUT = 60 };
#define MOST_DEALS UINT64_C(1000000000000000)

static const flag exhaustive_flag = {"--exhaustive", NULL,
                                     "also every hand of six and seven cards; takes minutes"};
static const flag against_flag = {"--against", "COMMAND",
                                  "check this shell command instead: it reads lines of cards\n"
                                  "and answers each with a line"};
static const flag protocol_flag = {"--protocol", "pairs|scores",
                                   "pairs: answer two hands with 'Black wins.', 'White wins.'\n"
                                   "or 'Tie.'; scores: answer one hand with a number"};
static const flag count_flag = {"--count", "N",
                                "random lines after the edge cases (100000); without\n"
                                "--against, random hands of each size (2000)"};
static const flag timeout_flag = {"--timeout", "SECONDS",
                                  "how long COMMAND may neither read nor answer (60)"};
static const flag save_flag = {"--save", "FILE", "write the failing lines to FILE"};
static const flag report_format_flag = {"--format", "text|jsonl",
                                        "jsonl is one JSON object a line"};

static void show_verify_progress(uint64_t done, uint64_t total) {
    show_progress("verifying", done, total);
}

static hr_scoring chosen_scoring(const arguments *args) {
    const row_format format = chosen_row_format(args, HR_GAME_HIGH, 2);
    const row_shape sizes = shape_from_flags(&format);
    return scoring_of(format.game, HR_SIDE_HIGH, sizes.hand, sizes.board);
}

static double chosen_timeout(const arguments *args) {
    const char *text = flag_text(args, &timeout_flag);
    if (text == NULL) {
        return DEFAULT_TIMEOUT;
    }
    char *end = NULL;
    const double seconds = strtod(text, &end);
    if (*end != '\0' || !(seconds > 0)) {
        fail_usage("--timeout takes a number of seconds above 0, not '%s'", quoted(text).text);
    }
    return seconds;
}

static against_plan plan_against(const arguments *args) {
    refuse_together(args, &against_flag, &exhaustive_flag);
    const char *command_text = flag_text(args, &against_flag);
    if (command_text[0] == '\0') {
        fail_usage("--against needs a command");
    }
    return (against_plan){.command = command_text,
                          .protocol = (protocol)flag_choice(args, &protocol_flag),
                          .scoring = chosen_scoring(args),
                          .kernel = chosen_kernel(args),
                          .seed = flag_number(args, &seed_flag, 0, UINT64_MAX, 0),
                          .deals = flag_number(args, &count_flag, 0, MOST_DEALS, RANDOM_LINES),
                          .timeout = chosen_timeout(args),
                          .show_progress = show_verify_progress};
}

static void refuse_flags_of_against(const arguments *args) {
    static const flag *const flags[] = {&protocol_flag, &hand_size_flag, &board_size_flag,
                                        &timeout_flag, &save_flag};
    for (size_t i = 0; i < HR_COUNT_OF(flags); i++) {
        if (flag_given(args, flags[i])) {
            fail_usage("%s needs --against", flags[i]->name);
        }
    }
}

static self_check_plan plan_self_check(const arguments *args, unsigned threads) {
    refuse_flags_of_against(args);
    self_check_plan plan = {.options = {.threads = threads,
                                        .seed = flag_number(args, &seed_flag, 0, UINT64_MAX, 0),
                                        .show_progress = show_verify_progress},
                            .exhaustive = flag_given(args, &exhaustive_flag)};
    plan.deals = flag_number(args, &count_flag, 1, MOST_DEALS,
                             plan.exhaustive ? EXHAUSTIVE_DEALS : QUICK_DEALS);
    for (unsigned game = 0; game < HR_GAME_COUNT; game++) {
        plan.games[game] = chosen_game(args, (hr_game)game) == game;
    }
    check_options *options = &plan.options;
    options->kernels[options->kernel_count++] = chosen_kernel(args);
    for (size_t i = 1; !flag_given(args, &kernel_flag) && hr_kernel_at(i) != NULL; i++) {
        options->kernels[options->kernel_count++] = hr_kernel_at(i);
    }
    return plan;
}

static int run(const arguments *args) {
    const bool as_json = flag_choice(args, &report_format_flag) == 1;
    const unsigned threads = chosen_threads(args);
    if (flag_given(args, &against_flag)) {
        const against_plan plan = plan_against(args);
        return verify_against(&plan, flag_text(args, &save_flag), as_json);
    }
    const self_check_plan plan = plan_self_check(args, threads);
    return verify_self(&plan, as_json);
}

const command verify_command = {
    .name = "verify",
    .summary = "check handrank's kernels, or any other evaluator, against the rules",
    .about = "Checks every kernel that runs here against the naive reference, in every game or in\n"
             "the one given. With --against, checks another evaluator over its standard input and\n"
             "output, and shows the simplest failure of each kind. Exits with 1 on a mismatch.",
    .examples = "  handrank verify\n"
                "  handrank verify --game contest --against ./solution --save failures.txt\n"
                "  handrank verify --against 'python3 adapter.py' --protocol scores",
    .flags = {&game_flag, &exhaustive_flag, &against_flag, &protocol_flag, &count_flag, &seed_flag,
              &hand_size_flag, &board_size_flag, &timeout_flag, &save_flag, &report_format_flag,
              &threads_flag, &kernel_flag},
    .run = run,
};
