/* showdown --file: a showdown on each line. */
#include "cli/showdown/showdown.h"
#include "cli/support/reading.h"
#include "cli/support/report.h"
#include "rows/detect/detect.h"
#include "rows/run/engine.h"

typedef struct {
    const showdown_options *options;
    read_plan plan;
    first_shape first;
} file_job;

/* Five-card Omaha hands and their board pass for as many hands of high. */
static bool may_end_in_a_board(const file_job *job, const written_showdown *written) {
    const hr_seating *seating = &written->seating;
    return job->options->rows.game_may_change && !job->plan.is_table &&
           seating->game == HR_GAME_HIGH && seating->player_count > 2 &&
           written->seats_with_chips == 0 &&
           seating->players[seating->player_count - 1].card_count == HR_MAX_BOARD;
}

static line_outcome answer(void *context, chunk_work *work, const line *text, located_fault *bad) {
    file_job *job = context;
    hr_fault *fault = &bad->fault;
    written_showdown *written = work->state;
    const hr_seating *seating = &written->seating;
    const hr_status status =
        read_planned_line(&job->plan, parse_showdown_line, text, written, fault);
    if (status != HR_OK || seating->player_count > 0) {
        find_ignored_cells(&job->plan, text, &work->ignored);
    }
    if (status != HR_OK) {
        if (fault->hint == HR_HINT_ADD_BOARD) {
            fault->hint = job->plan.is_table ? HR_HINT_NONE : HR_HINT_END_WITH_BOARD;
        }
        keep_sound_advice(&job->plan.format, &job->first, text->offset, fault);
        return LINE_BAD;
    }
    if (seating->player_count == 0) {
        work->totals.comments_with_cards += may_be_a_lost_row(&job->plan, text);
        return LINE_BLANK;
    }
    settle_written(written, job->options->kernel);
    row_shape shape = shape_of_showdown(written);
    shape.hands = 0; /* which may differ from line to line */
    if (check_shape(&job->options->rows, &job->first, shape, text->offset, fault) != HR_OK) {
        fault->offset = shape.board != job->first.shape.board ? written->board_offset : 0;
        return LINE_BAD;
    }
    work->totals.possible_boards += may_end_in_a_board(job, written);
    if (job->options->as_json) {
        add_showdown_json(&work->output, written, text->number);
    } else {
        add_showdown_row(&work->output, written);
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
    const scan_job job = {.context = context,
                          .plan = &context->plan,
                          .state_size = sizeof(written_showdown),
                          .numbered = context->options->as_json,
                          .is_shape_fixed = &context->first.is_fixed,
                          .answer = answer,
                          .mark = mark};
    tell_top(&input->listener, &context->plan, totals);
    scan_source(&input->source, &job, scan, &input->listener, totals, &input->why);
}

int settle_file(const char *path, const showdown_options *options, const scan_options *scan) {
    static file_job context; /* too large for the stack */
    context.options = options;
    user_input input;
    row_totals totals = {0};
    if (open_input(&input, path) &&
        plan_input(&input.source, &options->rows, &context.plan, &input.why)) {
        scan_file(&context, scan, &input, &totals);
    }
    close_plan(&context.plan);
    const int status = close_input(&input);
    if (totals.possible_boards > 0) {
        report("note: every field was read as a player; if the last is a board, give --game omaha, "
               "and if not, --game high");
    }
    return status != STATUS_DONE ? status : report_totals(&totals, scan->on_error);
}
