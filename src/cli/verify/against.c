/* verify --against and --library: checks the evaluator, saves its failures, and says how it went.
 */
#include "check/against/against.h"
#include "check/os/child.h"
#include "cli/support/memory.h"
#include "cli/support/report.h"
#include "cli/support/signals.h"
#include "cli/support/terminal.h"
#include "cli/verify/verify.h"
#include "rows/os/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct {
    const against_plan *plan;
    const char *save_path;
    FILE *saved;
    bool has_saved;
    failure_log log;
    against_result result;
} against_run;

static noreturn void fail_to_save(const against_run *of) {
    fail_io("cannot write %s: %s", shown_path(of->save_path).text, strerror(errno));
}

/* Delayed until there are answers, so that a mistyped command keeps the old file. */
static bool empty_saved_file(const against_run *of) {
    return os_empty_file(fileno(of->saved));
}

static void save_failure(void *context, const char *lines) {
    against_run *of = context;
    const bool is_first = !of->has_saved;
    of->has_saved = true;
    if ((is_first && !empty_saved_file(of)) || fprintf(of->saved, "%s\n", lines) < 0) {
        const int cause = errno;
        end_child();
        errno = cause;
        fail_to_save(of);
    }
}

/* A hand that crashed or hung a library is saved as a pair with itself, so that a replay sends it.
 */
static void save_culprit(against_run *of) {
    const char *hand = of->result.unanswered;
    char lines[2 * LONGEST_QUESTION];
    (void)snprintf(lines, sizeof lines, "%s%c%s", hand, of->plan->scoring.board > 0 ? '\n' : ' ',
                   hand);
    save_failure(of, lines);
}

static const char *expected_answer(const against_plan *plan) {
    static const char *const answers[][2] = {
        {"'Black wins.', 'White wins.' or 'Tie.'",
         "two verdicts, high then low, as in 'Black wins. Tie.'"},
        {"one number", "two numbers, high then low, with '-' for no low"},
        {"a payout for each seat", "a payout for each seat"}};
    return answers[plan->protocol][hr_count_sides(rules_in(plan->scoring)) - 1];
}

static void describe_trouble(hr_text *text, const against_run *of) {
    const exchange_result *talk = &of->result.exchange;
    switch (talk->trouble) {
    case TROUBLE_CRASH:
        describe_crash(text, talk->code);
        break;
    case TROUBLE_STATUS:
        hr_text_format(text, "exited with status %d", talk->code);
        if (of->plan->command != NULL) {
            explain_shell_status(text, talk->code);
        }
        break;
    case TROUBLE_TIMEOUT:
        hr_text_format(text, "timed out: it %s for %g s (see --timeout)",
                       talk->answers == of->result.lines.total ? "did not exit"
                       : of->plan->command != NULL             ? "neither read nor answered"
                                                               : "did not return",
                       of->plan->timeout);
        break;
    case TROUBLE_TOO_MANY:
        hr_text_format(text, "wrote too many lines (the first extra one is '%s')", talk->line.text);
        break;
    case TROUBLE_RUBBISH:
        hr_text_format(text, "wrote '%s', which is not %s,", talk->line.text,
                       expected_answer(of->plan));
        break;
    default:
        hr_text_add(text, "wrote too few lines: it ended");
    }
}

/* Both are empty if there was no trouble. */
typedef struct {
    char what[512], where[LONGEST_QUESTION + 128];
} trouble_in_words;

static trouble_in_words word_trouble(const against_run *of, bool is_out_of_step) {
    const against_result *result = &of->result;
    const uint64_t answers = result->exchange.answers;
    const bool is_library = of->plan->library != NULL;
    trouble_in_words words;
    hr_text what = hr_text_in(words.what, sizeof words.what);
    hr_text where = hr_text_in(words.where, sizeof words.where);
    if (result->exchange.trouble == TROUBLE_NONE) {
        return words;
    }
    hr_text_add(&what, is_library ? "the library " : "the command ");
    describe_trouble(&what, of);
    if (is_library && answers == 0 && result->unanswered[0] == '\0') {
        hr_text_add(&what, " while it was being loaded");
        return words;
    }
    hr_text_format(&what, " after answering %" PRIu64 " of %" PRIu64 " %s", answers,
                   result->lines.total, is_library ? "hands" : "lines");
    if (is_out_of_step && of->log.count > 0 && of->plan->protocol != PROTOCOL_SCORES) {
        hr_text_format(&where,
                       "its first wrong answer is to line %" PRIu64
                       "; it may have skipped or added a line there",
                       of->log.first_line);
    } else if (result->unanswered[0] != '\0') {
        hr_text_format(&where, "%s %" PRIu64 ": %s",
                       is_library ? "it was working on hand"
                                  : "the first line without an answer is line",
                       answers + 1, result->unanswered);
    }
    return words;
}

static void run_and_save(against_run *of) {
    if (of->save_path != NULL) {
        of->saved = os_open_stream(of->save_path, true);
        if (of->saved == NULL) {
            fail_to_save(of);
        }
        of->log.observe = save_failure;
        of->log.context = of;
    }
    on_fatal_signal(end_child);
    of->result = check_against(of->plan, &of->log);
    clear_progress();
    if (of->saved != NULL && of->plan->library != NULL && of->result.unanswered[0] != '\0') {
        save_culprit(of);
    }
    const bool all_right = of->result.exchange.answers > 0 && !of->has_saved;
    if (of->saved != NULL && ((all_right && !empty_saved_file(of)) || fclose(of->saved) != 0)) {
        fail_to_save(of);
    }
    if (of->result.exchange.trouble == TROUBLE_SYSTEM) {
        fail_io("cannot run the %s: %s", of->plan->command != NULL ? "command" : "library",
                strerror(of->result.exchange.code));
    }
    if (of->result.exchange.trouble == TROUBLE_NOT_LOADED) {
        fail_io("%s", of->result.load_error);
    }
}

int verify_against(const against_plan *plan, const char *save_path, report_format format) {
    against_run *of = allocate_or_exit(sizeof *of);
    of->plan = plan;
    of->save_path = save_path;
    run_and_save(of);
    const shown_name saved_in = shown_path(save_path != NULL ? save_path : "");
    const against_report findings = {plan, &of->result, &of->log, "--game ",
                                     save_path != NULL ? saved_in.text : NULL};
    const trouble_in_words trouble = word_trouble(of, is_out_of_step(&findings));
    buffer out = {0};
    if (format == REPORT_JUNIT) {
        char both[sizeof trouble + 2];
        (void)snprintf(both, sizeof both, "%s%s%s", trouble.what,
                       trouble.where[0] != '\0' ? "; " : "", trouble.where);
        add_junit_report(&out, &findings, both);
    } else {
        (format == REPORT_JSONL ? add_json_report : add_report)(&out, &findings);
    }
    write_buffer(&out);
    if (trouble.what[0] != '\0') {
        report("%s", trouble.what);
    }
    if (trouble.where[0] != '\0') {
        report("%s", trouble.where);
    }
    const bool failed = trouble.what[0] != '\0' || of->log.count > 0;
    free(of);
    return failed ? STATUS_BAD_DATA : STATUS_DONE;
}
