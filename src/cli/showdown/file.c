/* showdown --file: a showdown on each line. */
#include "cli/showdown/showdown.h"
#include "cli/support/reading.h"
#include "cli/support/report.h"
#include "rows/read/titles.h"
#include "rows/run/engine.h"

typedef struct {
    const showdown_options *options;
    text_layout layout;
    first_shape first;
} file_job;

/* Five-card Omaha hands and their board pass for as many hands of high. */
static bool may_end_in_a_board(const file_job *job, const written_showdown *written) {
    const hr_seating *seating = &written->seating;
    return job->options->rows.game_may_change && !job->layout.is_table &&
           seating->game == HR_GAME_HIGH && seating->player_count > 2 &&
           written->seats_with_chips == 0 &&
           seating->players[seating->player_count - 1].card_count == HR_MAX_BOARD;
}

static line_outcome answer(void *context, chunk_work *work, const line *text, located_fault *bad) {
    file_job *job = context;
    hr_fault *fault = &bad->fault;
    written_showdown written;
    const hr_seating *seating = &written.seating;
    if (read_showdown(&job->layout.format, table_of(&job->layout), text, &written, fault) !=
        HR_OK) {
        if (fault->hint == HR_HINT_ADD_BOARD) {
            fault->hint = job->layout.is_table ? HR_HINT_NONE : HR_HINT_END_WITH_BOARD;
        }
        keep_sound_advice(&job->layout.format, &job->first, text->offset, fault);
        return LINE_BAD;
    }
    if (seating->player_count == 0) {
        work->totals.comments_with_cards += holds_cards(text);
        return LINE_BLANK;
    }
    settle_written(&written, job->options->kernel);
    const row_shape shape = {0, (unsigned)hr_first_shown_hand(seating)->card_count,
                             (unsigned)seating->board_count};
    if (check_shape(&job->options->rows, &job->first, shape, text->offset, fault) != HR_OK) {
        fault->offset = shape.board != job->first.shape.board ? written.board_offset : 0;
        return LINE_BAD;
    }
    work->totals.possible_boards += may_end_in_a_board(job, &written);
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

static void scan_file(file_job *context, const scan_options *scan, user_input *input,
                      row_totals *totals) {
    const table *layout = table_of(&context->layout);
    const scan_job job = {.context = context,
                          .numbered = context->options->as_json,
                          .blank_is_bad = context->options->rows.every_line,
                          .is_table = layout != NULL,
                          .delimiter = layout != NULL ? layout->delimiter : 0,
                          .settled = &context->first.settled,
                          .answer = answer,
                          .mark = mark};
    tell_top(&input->listener, &context->layout, totals);
    scan_source(&input->source, &job, scan, &input->listener, totals, &input->why);
}

int settle_file(const char *path, const showdown_options *options, const scan_options *scan) {
    file_job context = {.options = options};
    user_input input;
    row_totals totals = {0};
    if (open_input(&input, path) &&
        read_top(&input.source, &options->rows, &context.layout, &input.why)) {
        scan_file(&context, scan, &input, &totals);
    }
    close_layout(&context.layout);
    const int status = close_input(&input);
    if (totals.possible_boards > 0) {
        report("note: every field was read as a player; if the last is a board, give --game omaha, "
               "and if not, --game high");
    }
    return status != STATUS_DONE ? status : report_totals(&totals, scan->on_error);
}
