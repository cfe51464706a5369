#include "cli/commands.h"
#include "cli/os/process.h"
#include "cli/support/common_flags.h"
#include "cli/support/memory.h"
#include "cli/support/output.h"
#include "cli/support/reading.h"
#include "cli/support/terminal.h"
#include "rows/history/formats.h"
#include "rows/history/history.h"
#include "rows/os/files.h"

#include <inttypes.h>
#include <unistd.h>

static const flag format_flag = {"--format", "csv|jsonl|svg",
                                 "default: csv, or text for --audit. svg draws a chart of\n"
                                 "one player's winnings; -o FILE.svg also selects it"};
static const flag player_flag = {"--player", "NAME", "keep only this player's rows"};
static const flag summary_flag = {"--summary", NULL,
                                  "write one row for each player and currency, with the\n"
                                  "number of hands and the net and all-in adjusted winnings"};
static const flag audit_flag = {"--audit", NULL,
                                "check every payout against the rules, and list the wrong\n"
                                "hands; the exit status is 1 if there are any"};

enum { AS_CSV, AS_JSONL, AS_SVG };

static history_options chosen_options(const arguments *args) {
    refuse_together(args, &summary_flag, &audit_flag);
    const unsigned format = flag_choice(args, &format_flag);
    const scan_options scan = chosen_scan_options(args);
    history_options options = {
        .product = flag_given(args, &summary_flag) ? HISTORY_SUMMARY
                   : flag_given(args, &audit_flag) ? HISTORY_AUDIT
                                                   : HISTORY_ROWS,
        .style.format = format == AS_JSONL ? FORMAT_JSONL : FORMAT_CSV,
        .game = flag_given(args, &game_flag) ? &hr_games[chosen_game(args, HR_GAME_HIGH)] : NULL,
        .player = flag_text(args, &player_flag),
        .threads = scan.threads,
        .on_error = scan.on_error};
    if (wants_svg(args, &format_flag)) {
        if (options.product != HISTORY_ROWS || options.player == NULL) {
            fail_usage(
                "the SVG chart needs --player NAME, and cannot be used with --summary or --audit");
        }
        options.product = HISTORY_PICTURE;
    } else if (options.product == HISTORY_AUDIT && !flag_given(args, &format_flag)) {
        options.style.format = FORMAT_TEXT;
    }
    return options;
}

static void print_wrong_hand(record to, const history_notice *notice) {
    put_text(&to, "file", shown_path(input_name(notice->input)).text);
    put_number(&to, "line", notice->what.line);
    put_text(&to, "hand_id", notice->hand_id);
    put_text(&to, "reason", notice->what.fault.message);
    print_record(&to);
}

static void tell_notice(void *context, const history_notice *notice) {
    const output_format format = ((const history_options *)context)->style.format;
    const char *name = input_name(notice->input);
    buffer out = {0};
    if (notice->kind == NOTICE_BAD) {
        report_fault(name, &notice->what);
    } else if (notice->kind == NOTICE_PASSED_OVER) {
        report("%s: note: skipped: %s", shown_path(name).text, notice->what.fault.message);
    } else if (format == FORMAT_TEXT) {
        buffer_format(&out, "%s:%" PRIu64 ": hand %s is wrong: %s\n", shown_path(name).text,
                      notice->what.line, notice->hand_id, notice->what.fault.message);
        write_buffer(&out);
    } else {
        print_wrong_hand(start_record(&out, format), notice);
    }
}

/* In CSV, where the rows are the wrong hands, the counts go to stderr. */
static void print_audit_counts(const uint64_t *audits, output_format format) {
    const uint64_t hands = audits[AUDIT_OK] + audits[AUDIT_WRONG] + audits[AUDIT_UNKNOWN];
    buffer out = {0};
    if (format == FORMAT_JSONL) {
        record counts = start_record(&out, format);
        put_number(&counts, "hands", hands);
        put_number(&counts, "ok", audits[AUDIT_OK]);
        put_number(&counts, "wrong", audits[AUDIT_WRONG]);
        put_number(&counts, "unknown", audits[AUDIT_UNKNOWN]);
        print_record(&counts);
        return;
    }
    buffer_format(
        &out, "%" PRIu64 " hand%s: %" PRIu64 " ok, %" PRIu64 " wrong, %" PRIu64 " unknown\n", hands,
        hands == 1 ? "" : "s", audits[AUDIT_OK], audits[AUDIT_WRONG], audits[AUDIT_UNKNOWN]);
    if (format == FORMAT_CSV && !out.failed) {
        report("%.*s", (int)out.length - 1, out.bytes);
        out.length = 0;
    }
    write_buffer(&out);
}

static int report_ending(const history_options *options, const history_totals *totals) {
    if (options->product == HISTORY_AUDIT) {
        print_audit_counts(totals->audits, options->style.format);
    }
    buffer notes = {0};
    add_history_notes(options, totals, &notes);
    for (size_t at = 0; at < notes.length;) {
        const line note = hr_first_line_of(notes.bytes + at, notes.length - at);
        report("note: %.*s", (int)note.length, note.text);
        at += note.whole;
    }
    buffer_free(&notes);
    const bool marks = options->on_error == ON_ERROR_MARK && options->product == HISTORY_ROWS;
    if (totals->bad_hands > 0) {
        report_invalid(totals->bad_hands, "hand", marks);
    }
    if (totals->bad_files > 0) {
        report("%" PRIu64 " file%s skipped", totals->bad_files,
               totals->bad_files == 1 ? " was" : "s were");
    }
    keep_output();
    const bool fails_audit = options->product == HISTORY_AUDIT && totals->audits[AUDIT_WRONG] > 0;
    return fails_audit || totals->bad_hands + totals->bad_files > 0 ? STATUS_BAD_DATA : STATUS_DONE;
}

static int report_failure(const char *input, const failure *why) {
    if (input == NULL) {
        report("%s", why->what.fault.message);
    } else if (why->kind == FAILURE_DATA) {
        report_fault(input_name(input), &why->what);
    } else {
        report("%s: %s", shown_path(input_name(input)).text, why->what.fault.message);
    }
    return why->kind == FAILURE_DATA ? STATUS_BAD_DATA : STATUS_IO;
}

static bool is_history_file(const char *path) {
    os_file_status status;
    if (path == NULL || !os_status_of_path(path, &status) || status.kind != OS_REGULAR_FILE) {
        return false;
    }
    source input;
    failure why;
    const bool is_history =
        source_open(&input, path, SOURCE_READ, &why) && starts_as_history(&input);
    source_close(&input);
    return is_history;
}

/* In an input folder, the output may overwrite an earlier output, but never a hand history. */
static void open_output_beside(const char *path, const history_inputs *inputs) {
    const bool is_history = is_history_file(path);
    const char **kept = allocate_or_exit((count_inputs(inputs) + 1) * sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < count_inputs(inputs); i++) {
        kept[count] = input_at(inputs, i)->name;
        count += is_history || !input_at(inputs, i)->is_from_folder;
    }
    open_output(path, kept, count);
    free(kept);
}

static int read_inputs(const history_inputs *inputs, history_options *options) {
    options->style.is_for_terminal = os_is_terminal(STDOUT_FILENO);
    if (options->product == HISTORY_AUDIT && options->style.format == FORMAT_CSV) {
        buffer header = {0};
        print_wrong_hand(start_csv_header(&header), &(history_notice){.input = ""});
    }
    const history_listener listener = {options, write_to_output, tell_notice, tell_progress};
    history_run *reading = open_history(inputs, options, &listener);
    if (reading == NULL) {
        fail_out_of_memory();
    }
    const history_status *ended = read_history(reading, UINT64_MAX);
    const int status = ended->why.kind == FAILURE_NONE
                           ? report_ending(options, &ended->totals)
                           : report_failure(ended->failed_input, &ended->why);
    close_history(reading);
    return status;
}

static int run(const arguments *args) {
    history_options options = chosen_options(args);
    const input_paths paths = chosen_paths(args);
    history_inputs inputs = {0};
    failure why;
    int status = STATUS_DONE;
    for (size_t i = 0; status == STATUS_DONE && i < paths.count; i++) {
        if (!add_history_path(&inputs, paths.at[i], &why)) {
            status = report_failure(last_input_name(&inputs), &why);
        }
    }
    if (status == STATUS_DONE) {
        note_unused_format(args, &format_flag, options.product == HISTORY_AUDIT ? "text" : "csv");
        open_output_beside(flag_text(args, &output_flag), &inputs);
        status = read_inputs(&inputs, &options);
    }
    free_history_inputs(&inputs);
    return status;
}

const command history_command = {
    .name = "history",
    .summary = "turn hand histories into a table, and audit their payouts",
    .operands = "[FILE|FOLDER...]",
    .about = "Reads " HISTORY_FORMATS ", and writes a row for\n"
             "each player in each hand: the cards, the amounts put in and won, the payout under\n"
             "the rules, and the winnings adjusted for all-in luck. --game keeps only that game's\n"
             "hands. --on-error applies to whole hands. A truncated hand never stops the run.",
    .examples = "  handrank history histories/ -o hands.csv\n"
                "  handrank history --audit session.txt\n"
                "  handrank history --player Hero histories/ -o luck.svg\n"
                "  handrank history --game holdem session.txt | handrank annotate --add category",
    .flags = {&summary_flag, &audit_flag, &player_flag, &game_flag, &format_flag, &output_flag,
              &on_error_flag, &threads_flag},
    .run = run,
};
