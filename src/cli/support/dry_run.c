#include "cli/support/dry_run.h"

#include "cli/support/memory.h"
#include "cli/support/output.h"
#include "cli/support/plan_flags.h"
#include "cli/support/report.h"
#include "cli/support/row_flags.h"
#include "rows/detect/survey.h"

#include <inttypes.h>

const flag dry_run_flag = {"--dry-run", NULL,
                           "show how the file would be read, without scoring it"};

/* Whether JSON objects use different keys for one role. No flag can express that. */
static bool uses_alternatives(const read_plan *plan) {
    const table_column *before = NULL;
    bool found = false;
    for (const table_column *c = plan->chosen.columns;
         c < plan->chosen.columns + plan->chosen.count; c++) {
        found |= !c->is_spare && before != NULL && before->part == c->part &&
                 before->alternative != c->alternative;
        before = c->is_spare ? before : c;
    }
    return found;
}

/* The flags for all that was detected, and then the user's other flags that affect reading. */
static void add_flags(const arguments *args, const read_plan *plan, buffer *to) {
    static const flag *const kept[] = {&input_flag, &hand_size_flag,  &board_size_flag,
                                       &mixed_flag, &every_line_flag, &one_deck_flag};
    buffer_format(to, " --game %s", hr_games[plan->format.game].name);
    if (plan->is_table && plan->delimiter != HR_JSON) {
        buffer_add(to, " --delimiter");
        add_shell_word(to, plan->delimiter == '\t' ? "tab" : (char[]){plan->delimiter, '\0'});
    }
    /* Under --every-line alone, the header is among the rows. */
    if (plan->lines_above > 0 || (plan->is_table && plan->header.whole == 0)) {
        buffer_format(to, " --header %" PRIu64, plan->lines_above);
    }
    if (plan->is_table && !uses_alternatives(plan)) {
        add_column_flags(plan, to);
    } else if (flag_given(args, &columns_flag)) {
        buffer_add(to, " --columns");
        add_shell_word(to, flag_text(args, &columns_flag));
    }
    for (size_t i = 0; i < flag_texts(args, &na_flag)->count; i++) {
        buffer_add(to, " --na");
        add_shell_word(to, flag_texts(args, &na_flag)->at[i]);
    }
    for (size_t i = 0; i < HR_COUNT_OF(kept); i++) {
        if (flag_given(args, kept[i])) {
            buffer_format(to, " %s", kept[i]->name);
            if (kept[i]->value != NULL) {
                add_shell_word(to, flag_text(args, kept[i]));
            }
        }
    }
}

static void print_survey(const arguments *args, const char *name, const survey *found) {
    buffer out = {0};
    buffer_format(&out, "%-19s %s\n", "file:", shown_path(name).text);
    const char *end = found->facts.bytes + found->facts.length;
    for (const char *key = found->facts.bytes; key < end;) {
        const char *value = key + strlen(key) + 1;
        char shown[8192];
        hr_text text = hr_text_in(shown, sizeof shown);
        hr_text_add_escaped(&text, value, strlen(value), 1000);
        buffer_format(&out, "%s:%*s %s\n", key, 18 - (int)strlen(key), "", shown);
        key = value + strlen(value) + 1;
    }
    buffer_format(&out, "%-19s", "flags:");
    add_flags(args, &found->plan, &out);
    buffer_add(&out, "\n");
    write_buffer(&out);
}

int show_plans(const arguments *args, input_paths inputs, const row_format *format) {
    int status = STATUS_DONE;
    for (size_t i = 0; status == STATUS_DONE && i < inputs.count; i++) {
        survey *found = allocate_or_exit(sizeof *found);
        user_input input;
        if (open_input(&input, inputs.at[i]) &&
            survey_input(&input.source, format, found, &input.why)) {
            write_output("\n", i > 0);
            print_survey(args, input.name, found);
        }
        status = close_input(&input);
        close_survey(found);
        free(found);
    }
    return status;
}
