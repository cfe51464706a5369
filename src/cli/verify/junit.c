/* Reports as JUnit XML, which CI services show as test results. */
#include "cli/os/output.h"
#include "cli/support/report.h"
#include "cli/verify/verify.h"
#include "rows/os/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* What XML cannot hold at all becomes U+FFFD. */
static void add_escaped(buffer *out, const char *text) {
    const size_t length = strlen(text);
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t c = 0;
        size = hr_utf8_decode(text + at, length - at, &c);
        if (c == '<' || c == '>' || c == '&' || c == '"') {
            buffer_format(out, "&#%u;", (unsigned)c);
        } else if ((c < ' ' && c != '\n') || c == 0xFFFE || c == 0xFFFF || c == HR_NOT_UTF8) {
            buffer_add(out, "&#xFFFD;");
        } else {
            buffer_add_bytes(out, text + at, size);
        }
    }
}

typedef struct {
    char name[128];
    buffer cases;
    size_t tests, failures, errors;
} test_suite;

typedef enum { CASE_PASSED, CASE_FAILURE, CASE_ERROR } case_outcome;

/* `message` is for a case that did not pass. Frees the details. */
static void add_case(test_suite *to, const char *name, case_outcome outcome, const char *message,
                     buffer *details) {
    static const char *const tags[] = {"system-out", "failure", "error"};
    buffer *out = &to->cases;
    to->tests++;
    to->failures += outcome == CASE_FAILURE;
    to->errors += outcome == CASE_ERROR;
    buffer_add(out, "    <testcase classname=\"");
    add_escaped(out, to->name);
    buffer_add(out, "\" name=\"");
    add_escaped(out, name);
    buffer_format(out, "\">\n      <%s", tags[outcome]);
    if (outcome != CASE_PASSED) {
        buffer_add(out, " message=\"");
        add_escaped(out, message);
        buffer_add(out, "\"");
    }
    buffer_add(out, ">");
    add_escaped(out, string_in(details, out));
    buffer_format(out, "</%s>\n    </testcase>\n", tags[outcome]);
    buffer_free(details);
}

/* Frees the suite. */
static void add_document(buffer *out, test_suite *suite) {
    buffer_add(out,
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"");
    add_escaped(out, suite->name);
    buffer_format(out, "\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", suite->tests,
                  suite->failures, suite->errors);
    buffer_add(out, string_in(&suite->cases, out));
    buffer_add(out, "  </testsuite>\n</testsuites>\n");
    buffer_free(&suite->cases);
}

void add_junit_report(buffer *out, const against_report *of, const char *trouble) {
    const hr_scoring scoring = of->plan->scoring;
    test_suite suite = {0};
    (void)snprintf(suite.name, sizeof suite.name, "handrank verify: %s, %s, %s",
                   hr_game_name(scoring.game), word_sizes(scoring.hand, scoring.board).text,
                   protocol_name(of->plan->protocol));
    buffer details = {0};
    add_heading(&details, of);
    buffer_add(&details, trouble);
    add_case(&suite, "answers every line", trouble[0] != '\0' ? CASE_ERROR : CASE_PASSED, trouble,
             &details);
    for (size_t i = 0; i < count_kinds(of); i++) {
        const failure_group *group = &of->log->groups[i];
        char message[64];
        (void)snprintf(message, sizeof message, "wrong answers: %" PRIu64, group->count);
        add_failure(&details, of, group);
        add_hints(&details, of);
        add_case(&suite, group->kind, CASE_FAILURE, message, &details);
    }
    if (trouble[0] == '\0' && count_kinds(of) == 0) {
        add_case(&suite, "answers rightly", CASE_PASSED, NULL, &details);
    }
    add_document(out, &suite);
}

/* The self-check prints as it goes, so its text is captured in a temporary file. */
static int capture_self_check(const self_check_plan *plan, buffer *text) {
    const int file = os_temporary_file();
    const int output = os_duplicate(STDOUT_FILENO);
    if (file < 0 || output < 0 || !os_send_output_to(file)) {
        fail_io("cannot make a temporary file: %s", strerror(errno));
    }
    const int status = verify_self(plan, false);
    if (fflush(stdout) != 0 || !os_send_output_to(output)) {
        fail_io("cannot write a temporary file: %s", strerror(errno));
    }
    close(output);
    (void)lseek(file, 0, SEEK_SET);
    char block[BUFSIZ];
    for (ptrdiff_t got; (got = os_read(file, block, sizeof block)) > 0;) {
        buffer_add_bytes(text, block, (size_t)got);
    }
    close(file);
    return status;
}

int verify_self_as_junit(const self_check_plan *plan) {
    test_suite suite = {.name = "handrank verify"};
    for (unsigned game = 0; game < HR_GAME_COUNT; game++) {
        if (plan->games[game]) {
            self_check_plan one_game = *plan;
            memset(one_game.games, 0, sizeof one_game.games);
            one_game.games[game] = true;
            buffer text = {0};
            const bool passed = capture_self_check(&one_game, &text) == STATUS_DONE;
            add_case(&suite, hr_game_name((hr_game)game), passed ? CASE_PASSED : CASE_FAILURE,
                     "a kernel disagrees with the reference", &text);
        }
    }
    buffer out = {0};
    add_document(&out, &suite);
    write_buffer(&out);
    return suite.failures == 0 ? STATUS_DONE : STATUS_BAD_DATA;
}
