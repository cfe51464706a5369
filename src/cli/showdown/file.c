/* showdown --file: a showdown on each line. */
#include "cli/showdown/showdown.h"
#include "cli/support/reading.h"
#include "cli/support/report.h"
#include "rows/read/top.h"

typedef struct {
    const showdown_options *options;
    first_shape first;
} file_job;

/* Without --game, hands of five cards or more are high, and smaller ones hold'em. */
static hr_status read_line(const showdown_options *options, const line *text,
                           written_showdown *written, hr_fault *fault) {
    start_written(written, options->game_given ? options->rows.game : HR_GAME_HOLDEM);
    const hr_status status = read_showdown_line(written, text->text, text->length, fault);
    const hr_player *hand = hr_first_shown_hand(&written->seating);
    if (options->game_given || hand == NULL ||
        hand->card_count < hr_games[HR_GAME_HIGH].alone.least) {
        return status;
    }
    start_written(written, HR_GAME_HIGH);
    return read_showdown_line(written, text->text, text->length, fault);
}

static line_outcome answer(void *context, chunk_work *work, const line *text, located_fault *bad) {
    file_job *job = context;
    hr_fault *fault = &bad->fault;
    written_showdown written;
    const hr_seating *seating = &written.seating;
    if (read_line(job->options, text, &written, fault) != HR_OK) {
        return LINE_BAD;
    }
    if (seating->player_count == 0) {
        return LINE_BLANK;
    }
    if (settle_written(&written, job->options->kernel, fault) != HR_OK) {
        hr_advise(fault, fault->hint == HR_HINT_ADD_BOARD ? HR_HINT_END_WITH_BOARD : fault->hint);
        return LINE_BAD;
    }
    const row_shape shape = {0, (unsigned)hr_first_shown_hand(seating)->card_count,
                             (unsigned)seating->board_count};
    if (check_shape(&job->options->rows, &job->first, shape, fault) != HR_OK) {
        fault->offset = shape.board != job->first.shape.board ? written.board_offset : 0;
        return LINE_BAD;
    }
    if (job->options->as_json) {
        add_showdown_json(&work->output, &written, text->number);
    } else {
        add_showdown_row(&work->output, &written);
    }
    return LINE_ANSWERED;
}

static void mark(void *context, chunk_work *work, const line *text, const hr_fault *fault) {
    (void)fault;
    if (((const file_job *)context)->options->as_json) {
        add_showdown_json(&work->output, NULL, text->number);
    } else {
        buffer_add(&work->output, "Invalid.\n");
    }
}

int settle_file(const char *path, const showdown_options *options, const scan_options *scan) {
    file_job context = {.options = options};
    const scan_job job = {.context = &context,
                          .numbered = options->as_json,
                          .blank_is_bad = options->rows.every_line,
                          .settled = &context.first.settled,
                          .answer = answer,
                          .mark = mark};
    user_input input;
    row_totals totals = {0};
    unsigned titles = 0;
    if (open_input(&input, path) && skip_top(&input.source, &options->rows, &titles, &input.why)) {
        input.listener.titles(&input, titles);
        scan_source(&input.source, &job, scan, &input.listener, &totals, &input.why);
    }
    const int status = close_input(&input);
    return status != STATUS_DONE ? status : report_invalid_lines(totals.invalid, scan->on_error);
}
