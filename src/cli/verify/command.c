#include "cli/verify/verify.h"

#include "check/against/library.h"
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
                                     "check every possible hand of up to seven cards, except in\n"
                                     "Omaha; can take minutes"};
static const flag against_flag = {"--against", "COMMAND",
                                  "test this shell command, which must read lines of cards\n"
                                  "and write one line of answer for each"};
static const flag library_flag = {"--library", "FILE:SYMBOL",
                                  "test this function of a shared library, which must return\n"
                                  "a hand's score, given its card numbers (2c is 0, As is 51):\n"
                                  "int64_t SYMBOL(const unsigned char *cards, size_t count)"};
static const flag protocol_flag = {"--protocol", "pairs|scores|showdown",
                                   "what the command is sent, and what it must answer;\n"
                                   "default: pairs"};
static const flag players_flag = {"--players", "N",
                                  "number of seats for --protocol showdown; default: 2 to 9"};
static const flag count_flag = {"--count", "N",
                                "number of random lines to send (default: 100000), or in the\n"
                                "self-check, of random hands of each size (default: 2000,\n"
                                "or 100000 with --exhaustive)"};
static const flag timeout_flag = {"--timeout", "SECONDS",
                                  "fail if the evaluator neither reads nor answers for this\n"
                                  "long; default: 60"};
static const flag save_flag = {"--save", "FILE",
                               "write the lines that were answered wrongly to FILE"};
static const flag replay_flag = {"--replay", "FILE",
                                 "send only the lines that --save wrote to FILE; give the\n"
                                 "same game, protocol and sizes as then"};
static const flag report_format_flag = {"--format", "text|jsonl|junit",
                                        "default: text; junit is JUnit XML, for CI services"};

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

static void check_library_flags(const arguments *args, const against_plan *plan) {
    refuse_together(args, &against_flag, &library_flag);
    if (!names_a_function(plan->library)) {
        fail_usage("--library takes FILE:SYMBOL, as in ./eval.so:evaluate, not '%s'",
                   quoted(plan->library).text);
    }
    if (plan->protocol != PROTOCOL_SCORES) {
        fail_usage(
            "--library works only with --protocol scores; for other protocols, use --against");
    }
    if (hr_count_sides(rules_in(plan->scoring)) > 1) {
        fail_usage("%s needs a high and a low score, but a --library function returns one number; "
                   "use --against",
                   hr_game_name(plan->scoring.game));
    }
}

static void check_question_flags(const arguments *args, const against_plan *plan) {
    const bool is_showdown = plan->protocol == PROTOCOL_SHOWDOWN;
    refuse_together(args, &replay_flag, &exhaustive_flag);
    refuse_together(args, &replay_flag, &count_flag);
    refuse_together(args, &replay_flag, &players_flag);
    if (plan->players != 0 && !is_showdown) {
        fail_usage("--players needs --protocol showdown");
    }
    if (is_showdown && plan->deals == 0) {
        fail_usage("--protocol showdown has no edge cases, so --count must be at least 1");
    }
    if (plan->exhaustive && (is_showdown || !can_list_every_hand(plan->scoring))) {
        fail_usage("--exhaustive cannot list every %s %s; raise --count instead",
                   hr_game_name(plan->scoring.game), is_showdown ? "showdown" : "hand");
    }
}

static against_plan plan_against(const arguments *args) {
    const hr_scoring scoring = chosen_scoring(args);
    const char *library = flag_text(args, &library_flag);
    const against_plan plan = {.command = flag_text(args, &against_flag),
                               .library = library,
                               .protocol = library != NULL && !flag_given(args, &protocol_flag)
                                               ? PROTOCOL_SCORES
                                               : (protocol)flag_choice(args, &protocol_flag),
                               .scoring = scoring,
                               .kernel = chosen_kernel(args),
                               .seed = flag_number(args, &seed_flag, 0, UINT64_MAX, 0),
                               .deals = flag_number(args, &count_flag, 0, MOST_DEALS, RANDOM_LINES),
                               .exhaustive = flag_given(args, &exhaustive_flag),
                               .players =
                                   flag_number(args, &players_flag, 2, most_players(scoring), 0),
                               .timeout = chosen_timeout(args),
                               .show_progress = show_verify_progress};
    if (library != NULL) {
        check_library_flags(args, &plan);
    } else if (plan.command[0] == '\0') {
        fail_usage("--against needs a command");
    }
    check_question_flags(args, &plan);
    return plan;
}

static int run_against(const arguments *args, report_format format) {
    against_plan plan = plan_against(args);
    buffer saved = {0};
    if (flag_given(args, &replay_flag)) {
        saved = read_saved(&plan, flag_text(args, &replay_flag));
        plan.replay = &saved;
    }
    const int status = verify_against(&plan, flag_text(args, &save_flag), format);
    buffer_free(&saved);
    return status;
}

static void refuse_flags_of_against(const arguments *args) {
    static const flag *const flags[] = {&protocol_flag,   &players_flag, &hand_size_flag,
                                        &board_size_flag, &timeout_flag, &save_flag,
                                        &replay_flag};
    refuse_flags(args, flags, HR_COUNT_OF(flags), "needs --against or --library");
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
    const report_format format = (report_format)flag_choice(args, &report_format_flag);
    const unsigned threads = chosen_threads(args);
    if (flag_given(args, &against_flag) || flag_given(args, &library_flag)) {
        return run_against(args, format);
    }
    const self_check_plan plan = plan_self_check(args, threads);
    return format == REPORT_JUNIT ? verify_self_as_junit(&plan)
                                  : verify_self(&plan, format == REPORT_JSONL);
}

const command verify_command = {
    .name = "verify",
    .summary = "test handrank itself, or another hand evaluator",
    .about =
        "Without --against or --library, runs a self-check: compares each kernel (handrank's\n"
        "code for one instruction set) with a simple reference evaluator, in every game or in\n"
        "the one that --game names.\n"
        "\n"
        "With --against or --library, tests another evaluator on edge cases and random hands.\n"
        "Wrong answers are grouped by kind, and the simplest example of each kind is shown.\n"
        "The default game is high. Each --protocol has its own lines and answers:\n"
        "\n"
        "  pairs     line:   two hands, then any board: 2H 3D 5S 9C KD 2C 3H 4S 8C AH\n"
        "            answer: 'Black wins.' for the first hand, 'White wins.' or 'Tie.'\n"
        "  scores    line:   one hand, then any board: 2H 3D 5S 9C KD\n"
        "            answer: a number; better hands may have higher or lower numbers\n"
        "  showdown  line:   AsAh=50 | fold=20 | KsKh=80 | 2c7d9hJs3c\n"
        "            answer: each seat's payout, including an uncalled bet: 120,0,30\n"
        "\n"
        "The exit status is 1 if an answer is wrong, or if the evaluator crashes or hangs.",
    .examples = "  handrank verify\n"
                "  handrank verify --game contest --against ./solution --save failures.txt\n"
                "  handrank verify --against 'python3 adapter.py' --protocol scores\n"
                "  handrank verify --library ./eval.so:evaluate --hand-size 7 --exhaustive\n"
                "  handrank verify --game holdem --against ./pay --protocol showdown",
    .flags = {&game_flag, &exhaustive_flag, &against_flag, &library_flag, &protocol_flag,
              &players_flag, &count_flag, &seed_flag, &hand_size_flag, &board_size_flag,
              &timeout_flag, &save_flag, &replay_flag, &report_format_flag, &threads_flag,
              &kernel_flag},
    .run = run,
};
