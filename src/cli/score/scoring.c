#include "cli/score/scoring.h"

#include "cli/os/process.h"
#include "cli/support/output.h"
#include "cli/support/report.h"
#include "rows/os/files.h"
#include "rows/write/results.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

const flag format_flag = {"--format", "text|csv|jsonl|raw|npy", "default: text"};
const flag explain_flag = {"--explain", NULL,
                           "add the best cards, a description and, in compare, why\n"
                           "the winner won"};
const flag summary_flag = {"--summary", NULL, "print only counts and a hash of the results"};
const flag cards_flag = {"--cards", "TEXT", "read this one line instead of files"};

enum { FORMAT_NPY = FORMAT_RAW + 1 }; /* raw, behind a header */

typedef struct {
    engine_options options;
    result_style style;
    unsigned format;
    bool summary;
    const char *cards;
    const char *const *paths;
    size_t path_count;
    row_totals totals;
    int64_t npy_start;
} scoring;

static XXH3_state_t digest;

static bool add_to_digest(void *context, const char *bytes, size_t length) {
    (void)context;
    return XXH3_64bits_update(&digest, bytes, length) == XXH_OK;
}

static bool reads_as_cards(const char *text) {
    hr_scanner scanner = hr_scan(text, strlen(text));
    hr_word word;
    while (hr_next_word(&scanner, &word)) {
        if (word.label == HR_LABEL_NONE &&
            hr_word_game_cards(HR_GAME_JOKER, text + word.start, word.length, NULL, 0) == 0) {
            return false;
        }
    }
    return scanner.words > 0;
}

static void refuse_cards_as_paths(const scoring *run) {
    for (size_t i = 0; i < run->path_count; i++) {
        const char *path = run->paths[i];
        if (reads_as_cards(path) && !os_status_of_path(path, &(os_file_status){0}) &&
            errno == ENOENT) {
            fail_usage(
                "there is no file '%s'; to give cards on the command line, use --cards 'TEXT'",
                quoted(path).text);
        }
    }
}

static void choose_inputs(const arguments *args, scoring *run) {
    const input_paths paths = chosen_paths(args);
    run->cards = flag_text(args, &cards_flag);
    run->paths = paths.at;
    run->path_count = run->cards != NULL ? args->operand_count : paths.count;
    if (run->cards != NULL) {
        if (run->path_count > 0) {
            fail_usage("--cards cannot be used with files; if these are all cards, put them in one "
                       "pair of quotes");
        }
        if (run->cards[0] == '\0') {
            fail_usage("--cards is empty");
        }
        refuse_together(args, &cards_flag, &shard_flag);
        refuse_together(args, &cards_flag, &header_flag);
        run->options.rows.every_line = true;
    }
    refuse_cards_as_paths(run);
}

static void choose_format(const arguments *args, scoring *run) {
    run->format = flag_choice(args, &format_flag);
    run->summary = run->options.count_outcomes = flag_given(args, &summary_flag);
    run->style.explain = flag_given(args, &explain_flag);
    refuse_together(args, &summary_flag, &explain_flag);
    const bool is_binary = run->format >= FORMAT_RAW;
    if (is_binary && (run->summary || run->style.explain)) {
        fail_usage("%s needs --format text, csv or jsonl",
                   run->summary ? "--summary" : "--explain");
    }
    run->style.format = is_binary || run->summary ? FORMAT_RAW : (output_format)run->format;
}

static void format_header(const scoring *run, char header[NPY_HEADER_BYTES]) {
    const row_format *rows = &run->options.rows;
    const bool marks = run->options.scan.on_error == ON_ERROR_MARK;
    format_npy_header(rows->hands == 2 ? 1 : sizeof(hr_rank),
                      run->totals.scored + (marks ? run->totals.invalid : 0),
                      hr_games[rows->game].hi_lo ? 2 : 0, header);
}

static void start_output(scoring *run) {
    if (run->summary) {
        XXH3_64bits_reset(&digest);
    } else if (run->format == FORMAT_CSV) {
        buffer header = {0};
        put_invalid_result(start_csv_header(&header), &run->style, 0);
        write_buffer(&header);
    } else if (run->format == FORMAT_NPY) {
        run->npy_start = output_position();
        if (run->npy_start < 0) {
            fail_usage("--format npy needs a seekable output: use -o FILE, or --format raw");
        }
        char header[NPY_HEADER_BYTES];
        format_header(run, header);
        write_output(header, sizeof header);
    } else if (run->format == FORMAT_RAW && os_is_terminal(STDOUT_FILENO)) {
        fail_usage("--format raw is binary, and the output is a terminal: use -o FILE");
    }
}

static int score_input(scoring *run, user_input *input, bool opened) {
    if (run->summary) {
        input->listener.write = add_to_digest;
    }
    if (opened) {
        const row_writer writer = result_writer(&run->style);
        run_engine(&input->source, &run->options, &writer, &input->listener, &run->totals,
                   &input->why);
    }
    return close_input(input);
}

static int score_inputs(scoring *run) {
    user_input input;
    if (run->cards != NULL) {
        open_text_input(&input, cards_flag.name, run->cards);
        return score_input(run, &input, true);
    }
    int status = STATUS_DONE;
    for (size_t i = 0; status == STATUS_DONE && i < run->path_count; i++) {
        run->style.file = run->path_count > 1 ? run->paths[i] : NULL;
        status = score_input(run, &input, open_input(&input, run->paths[i]));
    }
    return status;
}

int run_scoring(const arguments *args, hr_game default_game, unsigned hands) {
    static scoring run; /* too large for the stack */
    run.options = (engine_options){.rows = chosen_row_format(args, default_game, hands),
                                   .scan = chosen_scan_options(args),
                                   .kernel = chosen_kernel(args)};
    const hr_rules *rules = &hr_games[run.options.rows.game];
    if (hands == 2 && rules->hi_lo) {
        fail_usage("%s splits the pot between high and low, so two hands may have no single "
                   "winner; use 'handrank showdown'",
                   rules->name);
    }
    run.style.game = run.options.rows.game;
    run.style.hands = hands;
    choose_format(args, &run);
    choose_inputs(args, &run);
    if (flag_given(args, &dry_run_flag)) {
        refuse_together(args, &dry_run_flag, &cards_flag);
        return show_plans(args, (input_paths){run.paths, run.path_count}, &run.options.rows);
    }
    run.style.file = run.path_count > 1 ? run.paths[0] : NULL;
    note_unused_format(args, &format_flag, "text");
    open_output(flag_text(args, &output_flag), run.paths, run.path_count);
    start_output(&run);

    const int status = score_inputs(&run);
    if (run.format == FORMAT_NPY) {
        char header[NPY_HEADER_BYTES];
        format_header(&run, header);
        rewrite_output((uint64_t)run.npy_start, header, sizeof header);
    }
    if (status != STATUS_DONE) {
        return status;
    }
    if (run.summary) {
        print_summary((output_format)run.format, &run.options.rows, &run.totals,
                      XXH3_64bits_digest(&digest));
    }
    if (run.totals.shared > 0) {
        report("warning: %" PRIu64 " pair%s a card in both hands; --one-deck rejects such pairs",
               run.totals.shared, run.totals.shared == 1 ? " has" : "s have");
    }
    return report_totals(&run.totals, run.options.scan.on_error);
}
