#include "rows/run/engine.h"

#include "rows/detect/detect.h"
#include "rows/read/ignored.h"

#include <handrank/eval.h>
#include <inttypes.h>
#include <stdlib.h>

/* A worker's room, which comes after the reader's state. The slow path has scores and results of
 * its own, as it runs in the middle of a batch. */
typedef struct {
    batch_storage cards;
    batch rows[2];
    batch_scores scores[2];
    char results[];
} workspace;

static size_t workspace_offset(const engine *run) {
    return (run->reader.state_size + STATE_ALIGNMENT - 1) / STATE_ALIGNMENT * STATE_ALIGNMENT;
}

static workspace *workspace_of(const engine *run, const chunk_work *work) {
    return (workspace *)(void *)((char *)work->state + workspace_offset(run));
}

static size_t result_bytes(const engine *run) {
    return run->writer->added != NULL ? run->writer->added->result_bytes : 0;
}

static const hr_kernel *kernel_of(const engine_options *options) {
    return options->kernel != NULL ? options->kernel : hr_fastest_kernel();
}

/* Scores a batch and computes its added columns. Stores whether all rows are valid. */
static bool compute(const engine *run, const batch *rows, chunk_work *work, scored_rows *part,
                    bool *all_valid) {
    const row_format *format = &run->reader.plan->format;
    workspace *room = workspace_of(run, work);
    batch_scores *scores = &room->scores[rows->is_checked];
    char *results = room->results + rows->is_checked * result_bytes(run);
    *part = (scored_rows){format->game,     rows, scores, results, work->first_line + work->lines,
                          .to = rows->count};
    *all_valid = score_batch(format, kernel_of(run->options), rows, scores);
    work->output.failed |=
        result_bytes(run) > 0 && !compute_columns(run->writer->added, rows, scores, results);
    return !work->output.failed;
}

static void count_outcomes(const scored_rows *part, uint64_t *outcomes) {
    if (part->rows->shape.hands == 1) {
        const hr_class *classes = hr_orders[hr_games[part->game].order].classes;
        for (size_t i = part->from; i < part->to; i++) {
            outcomes[classes[part->scores->high[0][i]].category]++;
        }
        return;
    }
    uint16_t black = 0;
    uint16_t white = 0;
    for (size_t i = part->from; i < part->to; i++) {
        black += part->scores->verdicts[i] == HR_BLACK_WINS;
        white += part->scores->verdicts[i] == HR_WHITE_WINS;
    }
    outcomes[HR_BLACK_WINS] += black;
    outcomes[HR_WHITE_WINS] += white;
    outcomes[HR_TIE] += part->to - part->from - black - white;
}

static void write_rows(const engine *run, const scored_rows *part, chunk_work *work) {
    run->writer->write(run->writer->context, part, &work->output);
    work->totals.scored += part->to - part->from;
    if (part->rows->shape.hands == 2 && !run->reader.plan->format.one_deck &&
        !run->options->skips_shared) {
        work->totals.shared +=
            count_shared_cards(kernel_of(run->options), part->rows, part->from, part->to);
    }
    if (run->options->count_outcomes) {
        count_outcomes(part, work->totals.outcomes);
    }
}

static line_outcome answer_row(void *context, chunk_work *work, const line *text,
                               located_fault *bad) {
    engine *run = context;
    const reader *from = &run->reader;
    const row_format *format = &from->plan->format;
    row dealt;
    dealt.has_end = false;
    const bool is_read = from->read_row(from, work->state, text, &dealt, bad) == HR_OK;
    if (is_read && dealt.is_blank) {
        work->totals.comments_with_cards += may_be_a_lost_row(from->plan, text);
        return LINE_BLANK;
    }
    if (from->row_bytes == 0 && (!is_read || dealt.is_from_cells)) {
        find_ignored_cells(from->plan, text, &work->ignored);
    }
    if (!is_read) {
        keep_sound_advice(format, &run->first, text->offset, &bad->fault);
        return LINE_BAD;
    }
    if (check_shape(format, &run->first, dealt.shape, text->offset, &bad->fault) != HR_OK) {
        bad->fault.offset =
            from->row_bytes == 0 ? offset_of_card(&dealt, cards_in_row(run->first.shape)) : 0;
        return LINE_BAD;
    }
    batch *one = &workspace_of(run, work)->rows[true];
    open_single_row(one, dealt.cards, dealt.shape);
    one->only_line = text;
    if (dealt.has_end && from->decoder != NULL) {
        place_single_row(one, text, dealt.end, dealt.missing_cells);
    }
    one->opponents = format->opponents_column != NULL ? dealt.opponents : 0;
    scored_rows part;
    if (compute(run, one, work, &part, &(bool){true})) {
        write_rows(run, &part, work);
    }
    if (from->learn != NULL && format->opponents_column == NULL) { /* which no batch has */
        from->learn(from, work->state, text, &dealt);
    }
    return LINE_ANSWERED;
}

static void mark_row(void *context, chunk_work *work, const line *text, const hr_fault *fault) {
    const row_writer *writer = ((const engine *)context)->writer;
    writer->mark(writer->context, text, fault, &work->output);
}

static void pass_rows(const engine *run, const scored_rows *part, chunk_work *work) {
    const size_t count = part->to - part->from;
    chunk *rest = &work->rest;
    const batch *rows = part->rows;
    size_t bytes = count * run->reader.row_bytes;
    if (count == rows->count) {
        bytes = rows->bytes;
    } else if (rows->has_places) {
        bytes = rows->starts[part->to] - rows->starts[part->from];
    } else if (run->reader.row_bytes == 0) {
        bytes = hr_length_of_lines(rest->text, rest->length, count);
    }
    work->lines += rows->may_have_inner_breaks ? count_lines(rest->text, bytes) : count;
    advance_chunk(rest, bytes);
    work->totals.in_batches += count;
}

/* False if the slow path has ended a line elsewhere than the batch did, as for a comment with a
 * quote in it. */
static bool is_in_step(const scored_rows *part, const chunk_work *work) {
    const batch *rows = part->rows;
    return !rows->has_places || work->rest.text == rows->text + rows->starts[part->from];
}

/* Reads a batch by the fast path, and each row that fails there again by the slow path. */
static bool answer_batch(void *context, chunk_work *work) {
    const engine *run = context;
    const reader *from = &run->reader;
    workspace *room = workspace_of(run, work);
    batch *rows = &room->rows[false];
    open_batch(rows, room->cards.at[0], BATCH_ROWS);
    rows->text = work->rest.text;
    if (work->output.failed ||
        !from->read_batch(from, work->state, &work->rest, &work->ignored, rows, &work->why)) {
        return false;
    }
    if (rows->count == 0) {
        return answer_next_line(work);
    }
    scored_rows part;
    bool all_valid = false;
    bool goes_on = compute(run, rows, work, &part, &all_valid);
    /* A writer numbers the rows of a part as if each had one line. */
    const bool one_by_one = rows->may_have_inner_breaks && run->writer->numbered;
    for (; goes_on && part.from < rows->count && is_in_step(&part, work); part.from = part.to) {
        const uint8_t *is_bad = part.scores->is_bad;
        part.to = part.from + 1;
        if (is_bad[part.from]) {
            goes_on = answer_next_line(work) && !work->output.failed;
            continue;
        }
        if (!one_by_one) {
            const uint8_t *bad =
                all_valid ? NULL : memchr(is_bad + part.from, 1, rows->count - part.from);
            part.to = bad != NULL ? (size_t)(bad - is_bad) : rows->count;
        }
        part.first_line = work->first_line + work->lines - part.from;
        write_rows(run, &part, work);
        pass_rows(run, &part, work);
    }
    return goes_on;
}

bool run_planned(engine *run, source *input, const scan_listener *listener, row_totals *totals,
                 failure *why) {
    const reader *from = &run->reader;
    const scan_job job = {
        .context = run,
        .plan = from->plan,
        .state_size = workspace_offset(run) + sizeof(workspace) + 2 * result_bytes(run),
        .zeroed_size = from->zeroed_size,
        .numbered = run->writer->numbered,
        .copies_lines = run->writer->added != NULL,
        .largest_chunk = from->largest_chunk,
        .has_slow_rows = run->writer->added != NULL && has_slow_kind(&run->writer->added->kinds),
        .is_shape_fixed = &run->first.is_fixed,
        .answer = answer_row,
        .mark = mark_row,
        .answer_some = answer_batch,
        .row_bytes = from->row_bytes,
        .row_count = from->header.rows};
    return scan_source(input, &job, &run->options->scan, listener, totals, why);
}

/* A file's size was checked in advance; a stream's shows only now. */
static bool check_array_end(const reader *array, source *input, failure *why) {
    const uint64_t rows = (input->position - array->header.data_start) / array->row_bytes;
    size_t left = 0;
    if (rows < array->header.rows) {
        return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                          "the array is cut short after %" PRIu64 " of its %" PRIu64 " rows", rows,
                          array->header.rows);
    }
    return source_peek(input, 1, &left, why) != NULL &&
           (left == 0 ||
            fail_input(why, FAILURE_DATA, HR_HINT_NONE, "the array is followed by other data"));
}

void tell_top(const scan_listener *listener, const read_plan *plan, row_totals *totals) {
    totals->comments_with_cards += plan->comments_with_cards;
    if (listener->top != NULL) {
        listener->top(listener->context, plan);
    }
}

static bool run_array(engine *run, read_plan *plan, source *input, const scan_listener *listener,
                      row_totals *totals, failure *why) {
    plan->format = run->options->rows;
    if (!open_array_reader(plan, kernel_of(run->options)->decode, input, &run->reader, why)) {
        return false;
    }
    run->first = (first_shape){.is_fixed = true, .shape = run->reader.shape};
    return run_planned(run, input, listener, totals, why) &&
           (!input->is_stream || check_array_end(&run->reader, input, why));
}

static bool run_text(engine *run, read_plan *plan, source *input, const scan_listener *listener,
                     row_totals *totals, failure *why) {
    if (!plan_input(input, &run->options->rows, plan, why)) {
        return false;
    }
    tell_top(listener, plan, totals);
    run->reader = text_reader(plan, kernel_of(run->options)->decode);
    return (run->writer->start == NULL || run->writer->start(run->writer->context, plan, why)) &&
           run_planned(run, input, listener, totals, why);
}

bool run_engine(source *input, const engine_options *options, const row_writer *writer,
                const scan_listener *listener, row_totals *totals, failure *why) {
    engine run = {.options = options, .writer = writer};
    read_plan *plan = calloc(1, sizeof *plan);
    if (plan == NULL) {
        return fail_no_memory(why);
    }
    const bool is_array = input->is_array && options->rows.task == TASK_SCORE;
    const bool done = (is_array ? run_array : run_text)(&run, plan, input, listener, totals, why);
    close_plan(plan);
    free(plan);
    return done;
}
