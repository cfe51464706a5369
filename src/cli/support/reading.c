#include "cli/support/reading.h"

#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/plan_flags.h"
#include "cli/support/report.h"
#include "cli/support/signals.h"
#include "cli/support/terminal.h"
#include "lib/text/tokenizer.h"
#include "rows/history/formats.h"

#include <inttypes.h>
#include <string.h>

const flag on_error_flag = {"--on-error", "stop|mark|skip",
                            "on bad input: stop (default), mark it as invalid, or\n"
                            "skip it; the exit status is 1 in all three cases"};
const flag shard_flag = {"--shard", "K/N", "read only the K-th of N parts of the file"};

static void choose_shard(const char *text, scan_options *options) {
    const size_t slash = strcspn(text, "/");
    const char *second = text + slash + (text[slash] != '\0');
    if (hr_word_number(text, slash, &options->shard) != HR_NUMBER ||
        hr_word_number(second, strlen(second), &options->shards) != HR_NUMBER ||
        options->shard < 1 || options->shard > options->shards || options->shards > MAX_SHARDS) {
        fail_usage("--shard takes K/N with K from 1 to N, as in 2/8, not '%s'", quoted(text).text);
    }
}

scan_options chosen_scan_options(const arguments *args) {
    scan_options options = {.threads = chosen_threads(args),
                            .on_error = (on_error)flag_choice(args, &on_error_flag)};
    if (flag_given(args, &shard_flag)) {
        choose_shard(flag_text(args, &shard_flag), &options);
    }
    return options;
}

input_paths chosen_paths(const arguments *args) {
    static const char *const standard_input[] = {"-"};
    if (flag_given(args, &shard_flag) && args->operand_count > 1) {
        fail_usage("--shard works on one file at a time");
    }
    return args->operand_count > 0 ? (input_paths){args->operands, args->operand_count}
                                   : (input_paths){standard_input, 1};
}

const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

bool write_to_output(void *context, const char *bytes, size_t length) {
    (void)context;
    write_output(bytes, length);
    return true;
}

static void report_in_input(const user_input *input, bool is_json_array,
                            const located_fault *what) {
    (input->is_argument ? report_argument_fault : report_fault)(input->name, what);
    if (is_json_array && what->line != 0) {
        report("note: the error is in element %" PRIu64
               " of the JSON array, shown above as one line",
               what->line);
    }
}

static void tell_fault(void *context, const located_fault *what) {
    const user_input *input = context;
    report_in_input(input, input->source.is_json_array, what);
}

static void tell_top_lines(void *context, const read_plan *plan) {
    const shown_name name = shown_path(((const user_input *)context)->name);
    if (plan->titles > 0) {
        report("%s: note: skipped %u title or header line%s above the data", name.text,
               plan->titles, plan->titles == 1 ? "" : "s");
    }
    if (plan->second_header.whole > 0) {
        char shown[512];
        hr_text text = hr_text_in(shown, sizeof shown);
        hr_text_add_escaped(&text, plan->second_header.text, plan->second_header.length, 80);
        report("%s: note: skipped line %" PRIu64 " as a second header line: %s", name.text,
               plan->second_header.number, shown);
    }
}

static void tell_ignored(void *context, const read_plan *plan, const table_column *columns,
                         size_t count) {
    const table_column *last = &columns[count - 1];
    buffer note = {0};
    last->name[0] != '\0' ? buffer_format(&note, "'%s'", quoted(last->name).text)
                          : buffer_add_number(&note, last->at + 1);
    buffer_add(&note, " holds cards and was not chosen; to take it, use");
    suggest_flags(plan, columns, count, &note);
    report("%s: note: column %.*s", shown_path(((const user_input *)context)->name).text,
           (int)note.length, note.failed ? "" : note.bytes);
    buffer_free(&note);
}

bool tell_progress(void *context, uint64_t done, uint64_t total) {
    (void)context;
    /* Someone who is typing, or a slow feed, is not waiting for us. */
    if (total != 0 || done >> 20 != 0) {
        show_progress(total != 0 ? "reading" : "MiB read:", total != 0 ? done : done >> 20, total);
    }
    return true;
}

static void start_input(user_input *input, const char *name) {
    input->name = name;
    input->listener = (scan_listener){input,          write_to_output, tell_fault,
                                      tell_top_lines, tell_ignored,    tell_progress};
    input->why.kind = FAILURE_NONE;
    input->is_argument = input->is_history = false;
}

bool open_input(user_input *input, const char *path) {
    start_input(input, input_name(path));
    watch_mapped_file(input->name);
    const bool is_open = source_open(&input->source, path, SOURCE_MAP, &input->why);
    input->is_history = is_open && starts_as_history(&input->source);
    return is_open;
}

void open_text_input(user_input *input, const char *name, const char *text) {
    start_input(input, name);
    input->is_argument = true;
    input->source = source_of_memory(text, strlen(text));
}

int close_input(user_input *input) {
    const bool is_json_array = input->source.is_json_array;
    source_blame_damage(&input->source, &input->why);
    source_close(&input->source);
    watch_mapped_file(NULL);
    const failure *why = &input->why;
    if (input->is_history && why->kind != FAILURE_SYSTEM) {
        /* Advice on columns or headers would only mislead. */
        report("%s: %sthis is a hand history; read it with 'handrank history'",
               shown_path(input->name).text, why->kind == FAILURE_NONE ? "note: " : "");
        return why->kind == FAILURE_NONE ? STATUS_DONE : STATUS_BAD_DATA;
    }
    if (why->kind == FAILURE_NONE) {
        return STATUS_DONE;
    }
    if (why->kind == FAILURE_DATA) {
        report_in_input(input, is_json_array, &why->what);
        return STATUS_BAD_DATA;
    }
    report("%s: %s", shown_path(input->name).text, word_fault(&why->what.fault, 0).text);
    return why->kind == FAILURE_USAGE ? STATUS_USAGE : STATUS_IO;
}

void report_invalid(uint64_t count, const char *unit, bool are_marked) {
    report("%" PRIu64 " invalid %s%s %s%s", count, unit, count == 1 ? " was" : "s were",
           are_marked ? "marked" : "skipped",
           count > MAX_FAULTS_TOLD ? "; only the first 100 errors of each file are shown" : "");
}

int report_totals(const row_totals *totals, on_error policy) {
    const uint64_t comments = totals->comments_with_cards;
    const uint64_t invalid = totals->invalid;
    if (comments > 0) {
        report("note: skipped %" PRIu64 " comment or header line%s cards", comments,
               comments == 1 ? " that holds" : "s that hold");
    }
    if (invalid == 0) {
        return STATUS_DONE;
    }
    report_invalid(invalid, "line", policy == ON_ERROR_MARK);
    keep_output();
    return STATUS_BAD_DATA;
}
