/* showdown --file: a showdown on each line. */
#include "cli/showdown/showdown.h"
#include "cli/support/output.h"
#include "cli/support/reading.h"
#include "cli/support/report.h"
#include "rows/detect/detect.h"
#include "rows/run/engine.h"

typedef struct {
    const showdown_options *options;
    read_plan plan;
    first_shape first;
    hr_payout_cache *cache;
} file_job;

hr_status settle_as_asked(written_showdown *written, const showdown_options *options,
                          hr_payout_cache *cache, hr_fault *fault) {
    written->seating.odd_chips = options->odd_chips;
    settle_written(written, options->kernel);
    const hr_status status =
        options->adds_expected ? expect_written(written, options->kernel, cache, fault) : HR_OK;
    if (status == HR_ERROR_RESOURCES) {
        fail_out_of_memory();
    }
    return status;
}

/* The sizes that must be the same on every line. An unopposed hand may have any size, and with --ev
 * so may the board. */
static row_shape shape_to_match(const written_showdown *written, const showdown_options *options) {
    const hr_seating *seating = &written->seating;
    const row_shape shape = shape_of_showdown(written);
    return (row_shape){.hand = hr_is_unopposed(seating) ? 0 : shape.hand,
                       .board = options->adds_expected ? 0 : shape.board};
}

/* `settled` is NULL for a bad line. */
static void add_result(buffer *text, const showdown_options *options,
                       const written_showdown *settled, uint64_t line_number) {
    if (options->format == FORMAT_JSONL) {
        add_showdown_json(text, settled, line_number);
    } else if (options->format == FORMAT_CSV) {
        add_showdown_csv(text, options, settled, line_number);
    } else if (settled != NULL) {
        add_showdown_row(text, settled);
    } else {
        buffer_add(text, "Invalid.\n");
    }
}

/* A line of five-card Omaha hands and a board also parses as hands of the game high. */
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
    if (settle_as_asked(written, job->options, job->cache, fault) != HR_OK) {
        return LINE_BAD;
    }
    const row_shape shape = shape_to_match(written, job->options);
    if (check_shape(&job->options->rows, &job->first, shape, text->offset, fault) != HR_OK) {
        fault->offset = shape.board != job->first.shape.board ? written->board_offset : 0;
        return LINE_BAD;
    }
    work->totals.possible_boards += may_end_in_a_board(job, written);
    work->totals.unfinished_boards += is_paid_too_early(written);
    add_result(&work->output, job->options, written, text->number);
    return LINE_ANSWERED;
}

static void mark(void *context, chunk_work *work, const line *text, const hr_fault *fault) {
    (void)fault;
    add_result(&work->output, ((const file_job *)context)->options, NULL, text->number);
}

static void scan_file(file_job *context, const scan_options *scan, user_input *input,
                      row_totals *totals) {
    const scan_job job = {.context = context,
                          .plan = &context->plan,
                          .state_size = sizeof(written_showdown),
                          .numbered = context->options->format != FORMAT_TEXT,
                          .is_shape_fixed = &context->first.is_fixed,
                          .answer = answer,
                          .mark = mark};
    tell_top(&input->listener, &context->plan, totals);
    if (context->options->format == FORMAT_CSV && scan->shard <= 1) {
        buffer header = {0};
        add_showdown_csv_header(&header, context->options, true);
        write_buffer(&header);
    }
    scan_source(&input->source, &job, scan, &input->listener, totals, &input->why);
}

int settle_file(const char *path, const showdown_options *options, const scan_options *scan) {
    static file_job context; /* too large for the stack */
    context.options = options;
    if (hr_payout_cache_create(&context.cache, NULL) != HR_OK) {
        fail_out_of_memory();
    }
    user_input input;
    row_totals totals = {0};
    if (open_input(&input, path) &&
        plan_input(&input.source, &options->rows, &context.plan, &input.why)) {
        scan_file(&context, scan, &input, &totals);
    }
    close_plan(&context.plan);
    hr_payout_cache_free(context.cache);
    const int status = close_input(&input);
    if (totals.possible_boards > 0) {
        report("note: every field was read as a player's hand; if the last one is a board, use "
               "--game omaha; otherwise --game high turns this note off");
    }
    if (totals.unfinished_boards > 0) {
        report("note: some boards are incomplete, so their pots go to the hands that are best so "
               "far; for expected payouts over the cards to come, add --ev");
    }
    return status != STATUS_DONE ? status : report_totals(&totals, scan->on_error);
}
