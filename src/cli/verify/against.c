/* verify --against: checks the command, and says how it went. */
#include "check/against/child.h"
#include "check/cases/questions.h"
#include "cli/support/report.h"
#include "cli/support/signals.h"
#include "cli/support/terminal.h"
#include "cli/verify/verify.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const char *const protocol_names[] = {"pairs", "scores"};
static const char *const trouble_names[] = {
    [TROUBLE_SIGNAL] = "signal",           [TROUBLE_STATUS] = "status",
    [TROUBLE_TIMEOUT] = "timeout",         [TROUBLE_TOO_FEW] = "too few lines",
    [TROUBLE_TOO_MANY] = "too many lines", [TROUBLE_RUBBISH] = "rubbish"};

typedef struct {
    const against_plan *plan;
    const char *save_path;
    FILE *saved;
    failure_log log;
    against_result result;
} against_run;

static noreturn void fail_to_save(const against_run *of) {
    fail_io("cannot write %s: %s", shown_path(of->save_path).text, strerror(errno));
}

/* Put off until there are answers, so that a mistyped command keeps the old file. EINVAL means a
 * pipe or a device. */
static bool empty_saved_file(const against_run *of) {
    return ftruncate(fileno(of->saved), 0) == 0 || errno == EINVAL;
}

static void save_failure(void *context, const wrong_answer *what) {
    const against_run *of = context;
    if ((of->log.count == 1 && !empty_saved_file(of)) ||
        fprintf(of->saved, "%s\n", spell_failure(of->plan, what).text) < 0) {
        const int cause = errno;
        end_child();
        errno = cause;
        fail_to_save(of);
    }
}

static const char *expected_answer(const against_plan *plan) {
    static const char *const answers[2][2] = {
        {"'Black wins.', 'White wins.' or 'Tie.'",
         "two verdicts, high then low, as in 'Black wins. Tie.'"},
        {"one number", "two numbers, high then low, with '-' for no low"}};
    return answers[plan->protocol][side_count(plan->scoring) - 1];
}

/* A shell that outlives its command passes on how that ended in its own status. */
static void add_exit_status(hr_text *text, int status) {
    enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127, SIGNALS = 128, LAST_COMMON_SIGNAL = 31 };
    hr_text_format(text, "exited with status %d", status);
    if (status == NOT_EXECUTABLE || status == NOT_FOUND) {
        hr_text_add(text, status == NOT_FOUND ? " (not found)" : " (not executable)");
    } else if (status > SIGNALS && status <= SIGNALS + LAST_COMMON_SIGNAL) {
        hr_text_format(text, " (killed by signal %d, %s)", status - SIGNALS,
                       strsignal(status - SIGNALS));
    }
}

static void add_trouble(hr_text *text, const against_run *of) {
    const exchange_result *talk = &of->result.exchange;
    switch (talk->trouble) {
    case TROUBLE_SIGNAL:
        hr_text_format(text, "was killed by signal %d (%s)", talk->code, strsignal(talk->code));
        break;
    case TROUBLE_STATUS:
        add_exit_status(text, talk->code);
        break;
    case TROUBLE_TIMEOUT:
        hr_text_format(text, "timed out: it %s for %g s (see --timeout)",
                       talk->answers < of->result.lines ? "neither read nor answered"
                                                        : "did not exit",
                       of->plan->timeout);
        break;
    case TROUBLE_TOO_MANY:
        hr_text_format(text, "wrote too many lines, going on with '%s'", talk->line.text);
        break;
    case TROUBLE_RUBBISH:
        hr_text_format(text, "wrote '%s', which is not %s,", talk->line.text,
                       expected_answer(of->plan));
        break;
    default:
        hr_text_add(text, "wrote too few lines: it ended");
    }
}

/* After a lost or an extra line, answers meet the wrong questions, and failures mean nothing. */
static bool is_out_of_step(const against_run *of) {
    const trouble_kind trouble = of->result.exchange.trouble;
    return trouble == TROUBLE_TOO_FEW || trouble == TROUBLE_TOO_MANY;
}

static uint64_t count_failures(const against_run *of) {
    return is_out_of_step(of) ? 0 : of->log.count;
}

static void report_trouble(const against_run *of) {
    const against_result *result = &of->result;
    char message[400];
    hr_text text = hr_text_in(message, sizeof message);
    add_trouble(&text, of);
    report("the command %s after answering %" PRIu64 " of %" PRIu64 " lines", message,
           result->exchange.answers, result->lines);
    if (is_out_of_step(of) && of->log.count > 0 && of->plan->protocol == PROTOCOL_PAIRS) {
        report("its first wrong answer is to line %" PRIu64
               "; it may have fallen out of step there",
               of->log.first_line);
    } else if (result->unanswered_cards > 0) {
        char cards[LONGEST_QUESTION];
        spell_row(result->unanswered, result->unanswered_cards, cards);
        report("the first line without an answer is line %" PRIu64 ": %s",
               result->exchange.answers + 1, cards);
    }
}

static bool only_wheels_fail(const against_run *of) {
    return count_failures(of) > 0 && of->log.with_wheel == of->log.count;
}

/* The game whose rules the command seems to follow, or NULL. */
static const char *likely_game(const against_run *of) {
    const bool fits = count_failures(of) > 0 && of->log.right_in_sibling == of->log.count;
    return fits ? hr_game_name(sibling_game(of->plan->scoring.game)) : NULL;
}

static const char *outcome_of(const against_run *of) {
    return of->result.exchange.trouble != TROUBLE_NONE ? "failed"
           : of->log.count > 0                         ? "mismatch"
                                                       : "ok";
}

static void print_heading(const against_run *of) {
    const hr_scoring scoring = of->plan->scoring;
    const against_result *result = &of->result;
    printf("%s, %s, %s: ", hr_game_name(scoring.game), word_sizes(scoring.hand, scoring.board).text,
           protocol_names[of->plan->protocol]);
    if (result->edge_cases == 0) {
        printf("all %" PRIu64 " hands\n", result->lines);
    } else {
        printf("%" PRIu64 " edge cases and %" PRIu64 " random lines\n", result->edge_cases,
               result->lines - result->edge_cases);
    }
    for (unsigned side = 0; of->plan->protocol == PROTOCOL_SCORES &&
                            result->exchange.trouble == TROUBLE_NONE && side < side_count(scoring);
         side++) {
        printf("%s numbers are better %s\n", result->higher_wins[side] ? "higher" : "lower",
               side == HR_SIDE_LOW ? "lows" : "hands");
    }
}

static void print_hints(const against_run *of) {
    const hr_game game = of->plan->scoring.game;
    const bool has_two_wheel_rules = game == HR_GAME_HIGH || game == HR_GAME_CONTEST;
    if (only_wheels_fail(of)) {
        printf("Every failure involves %s%s.\n", wheel_name(game),
               has_two_wheel_rules ? ", which is a straight in high but not in contest" : "");
    }
    if (likely_game(of) != NULL) {
        printf("Those answers are right in %s: try --game %s.\n", likely_game(of), likely_game(of));
    }
}

static void print_ending(const against_run *of) {
    const uint64_t count = count_failures(of);
    printf("%s", count > 0 ? "\n" : "");
    print_hints(of);
    printf("result: %s", outcome_of(of));
    if (count > 0) {
        printf(", %" PRIu64 " failure%s", count, count > 1 ? "s" : "");
    }
    if (count > 0 && of->save_path != NULL) {
        printf(", saved in %s", shown_path(of->save_path).text);
    }
    printf("\n");
}

static void print_json_ending(const against_run *of) {
    const against_plan *plan = of->plan;
    const against_result *result = &of->result;
    const char *better = result->higher_wins[HR_SIDE_HIGH] ? "higher" : "lower";
    const bool has_direction = plan->protocol == PROTOCOL_SCORES && result->exchange.answers > 0;
    record to = start_json(&(buffer){0}, "result");
    put_text(&to, "result", outcome_of(of));
    put_text(&to, "game", hr_game_name(plan->scoring.game));
    put_sizes(&to, &plan->scoring);
    put_text(&to, "protocol", protocol_names[plan->protocol]);
    put_number(&to, "lines", result->lines);
    put_number(&to, "edge_cases", result->edge_cases);
    put_number(&to, "answers", result->exchange.answers);
    put_number(&to, "failures", count_failures(of));
    put_truth(&to, "only_wheels", only_wheels_fail(of));
    put_text(&to, "better", has_direction ? better : NULL);
    put_text(&to, "likely_game", likely_game(of));
    put_text(&to, "trouble", trouble_names[result->exchange.trouble]);
    print_record(&to);
}

static void run_and_save(against_run *of) {
    if (of->save_path != NULL) {
        of->saved = fopen(of->save_path, "ae");
        if (of->saved == NULL) {
            fail_to_save(of);
        }
        of->log.observe = save_failure;
        of->log.context = of;
    }
    on_fatal_signal(end_child);
    of->result = check_against(of->plan, &of->log);
    clear_progress();
    const bool all_right = of->result.exchange.answers > 0 && of->log.count == 0;
    if (of->saved != NULL && ((all_right && !empty_saved_file(of)) || fclose(of->saved) != 0)) {
        fail_to_save(of);
    }
    if (of->result.exchange.trouble == TROUBLE_SYSTEM) {
        fail_io("cannot run the command: %s", strerror(of->result.exchange.code));
    }
}

int verify_against(const against_plan *plan, const char *save_path, bool as_json) {
    against_run of = {.plan = plan, .save_path = save_path, .log = {.scoring = plan->scoring}};
    run_and_save(&of);
    const bool had_trouble = of.result.exchange.trouble != TROUBLE_NONE;
    if (!as_json) {
        print_heading(&of);
    }
    for (size_t i = 0; i < of.log.group_count && !is_out_of_step(&of); i++) {
        print_failure_group(plan, &of.log.groups[i], as_json);
    }
    (as_json ? print_json_ending : print_ending)(&of);
    if (had_trouble) {
        (void)fflush(stdout);
        report_trouble(&of);
    }
    return had_trouble || of.log.count > 0 ? STATUS_BAD_DATA : STATUS_DONE;
}
