/* showdown --file: a showdown on each line. */
#include "cli/showdown/showdown.h"
#include "cli/support/reading.h"
#include "cli/support/report.h"
#include "lib/core/error.h"
#include "rows/read/row.h"

#include <string.h>

typedef struct {
    const showdown_options *options;
    row_shape shape; /* of the first valid line */
} file_job;

/* Without --game, hands of five cards or more are high, and smaller ones hold'em. */
static hr_status read_line(const showdown_options *options, const line *text,
                           written_table *written, hr_error *error) {
    start_written(written, options->game_given ? options->game : HR_GAME_HOLDEM);
    const hr_status status = read_table_line(written, text->text, text->length, error);
    const hr_player *hand = first_shown_hand(&written->table);
    if (options->game_given || hand == NULL ||
        hand->card_count < hr_games[HR_GAME_HIGH].alone.least) {
        return status;
    }
    start_written(written, HR_GAME_HIGH);
    return read_table_line(written, text->text, text->length, error);
}

static line_outcome settle_line(const showdown_options *options, const line *text,
                                written_table *written, hr_error *error) {
    if (read_line(options, text, written, error) != HR_OK) {
        return LINE_BAD;
    }
    if (written->table.player_count == 0) {
        return LINE_BLANK;
    }
    size_t offset = 0;
    if (settle_written(written, options->kernel, &offset, error) != HR_OK) {
        error->column = hr_count_characters(text->text, offset) + 1;
        suggest_showdown_flag(&written->table, "end the line with '|' and the board", error);
        return LINE_BAD;
    }
    return LINE_ANSWERED;
}

static row_shape shape_of(const hr_table *table) {
    return (row_shape){(unsigned)first_shown_hand(table)->card_count, (unsigned)table->board_count};
}

/* A word with chips is not all cards, and would pass for part of a title. */
static top_line classify(void *context, const line *text, hr_error *error) {
    (void)context;
    hr_scanner scanner = hr_scan(text->text, text->length);
    hr_word word;
    while (hr_next_word(&scanner, &word)) {
        const char *start = text->text + word.start;
        if (memchr(start, '=', word.length) != NULL && start[word.length - 1] != '=') {
            return TOP_DATA;
        }
    }
    return classify_top_line(&(row_format){.input = INPUT_TEXT}, text, error);
}

static bool learn_shape(void *context, const line *text) {
    file_job *job = context;
    written_table written;
    hr_error error;
    if (settle_line(job->options, text, &written, &error) != LINE_ANSWERED) {
        return false;
    }
    job->shape = shape_of(&written.table);
    return true;
}

static bool has_usual_shape(const file_job *job, const line *text, const written_table *written,
                            hr_error *error) {
    const row_shape shape = shape_of(&written->table);
    if (job->options->mixed || (shape.hand == job->shape.hand && shape.board == job->shape.board)) {
        return true;
    }
    const bool in_board = shape.hand == job->shape.hand;
    hr_fail_at(
        error, HR_ERROR_COUNT,
        hr_count_characters(text->text, in_board ? written->board_offset : 0) + 1,
        "found %s of %u, but the first line of data has %u; if lines may differ, use --mixed",
        in_board ? "a board" : "hands", in_board ? shape.board : shape.hand,
        in_board ? job->shape.board : job->shape.hand);
    return false;
}

static line_outcome answer(void *context, chunk *work, const line *text, hr_error *error) {
    const file_job *job = context;
    written_table written;
    const line_outcome outcome = settle_line(job->options, text, &written, error);
    if (outcome != LINE_ANSWERED) {
        return outcome;
    }
    if (!has_usual_shape(job, text, &written, error)) {
        return LINE_BAD;
    }
    if (job->options->as_json) {
        add_showdown_json(&work->output, &written, text->number);
    } else {
        add_showdown_row(&work->output, &written);
    }
    return LINE_ANSWERED;
}

static void mark(void *context, chunk *work, uint64_t line_number) {
    if (((const file_job *)context)->options->as_json) {
        add_invalid_showdown_json(&work->output, line_number);
    } else {
        buffer_add(&work->output, "Invalid.\n");
    }
}

int settle_file(const char *path, const showdown_options *options, const scan_options *scan) {
    file_job context = {.options = options};
    const scan_job job = {.context = &context,
                          .numbered = options->as_json,
                          .classify = classify,
                          .settle = learn_shape,
                          .answer = answer,
                          .mark = mark};
    user_input input;
    uint64_t invalid = 0;
    if (open_input(&input, path)) {
        scan_source(&input.source, &job, scan, &input.listener, &invalid, &input.why);
    }
    const int status = close_input(&input);
    return status != STATUS_DONE ? status : report_invalid_lines(invalid, scan->on_error);
}
