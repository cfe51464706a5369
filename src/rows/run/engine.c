#include "rows/run/engine.h"

#include "rows/read/titles.h"
#include "rows/read/top.h"
#include "rows/run/scores.h"

#include <handrank/eval.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    const engine_options *options;
    const hr_kernel *kernel;
    text_layout layout;
    reader reader;
    const row_writer *writer;
    first_shape first;
} engine;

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
    if (part->rows->shape.hands == 2 && !run->reader.format->one_deck) {
        work->totals.shared += count_shared_cards(run->kernel, part->rows, part->from, part->to);
    }
    if (run->options->count_outcomes) {
        count_outcomes(part, work->totals.outcomes);
    }
}

/* Says where cells can be added to a table's line, for a writer that copies it. */
static void place_line(const table *layout, const line *text, batch *one) {
    row_cells cells;
    const bool is_sound = find_cells(layout, text, &cells, &(hr_fault){0}) == HR_OK;
    const size_t width = layout->delimiter != HR_JSON ? full_width(layout) : 0;
    one->has_places = is_sound || layout->delimiter != HR_JSON;
    one->starts[0] = 0;
    one->starts[1] = (uint32_t)text->whole;
    one->ends[0] = (uint32_t)(is_sound ? cells.table_end : text->length);
    one->missing_cells = cells.count < width ? width - cells.count : 0;
}

static void open_single(const engine *run, const line *text, hr_card *cards, row_shape shape,
                        batch *one) {
    open_single_row(one, cards, shape);
    one->text = text->text;
    one->bytes = text->whole;
    one->is_ragged = run->reader.format->annotating;
    if (one->is_ragged) {
        place_line(run->reader.table, text, one);
    }
}

static line_outcome answer_row(void *context, chunk_work *work, const line *text,
                               located_fault *bad) {
    engine *run = context;
    const reader *from = &run->reader;
    row dealt;
    if (from->read_row(from, work->state, text, &dealt, bad) != HR_OK) {
        keep_sound_advice(from->format, &run->first, text->offset, &bad->fault);
        return LINE_BAD;
    }
    if (dealt.is_blank) {
        work->totals.comments_with_cards += holds_cards(text);
        return LINE_BLANK;
    }
    if (check_shape(from->format, &run->first, dealt.shape, text->offset, &bad->fault) != HR_OK) {
        bad->fault.offset = offset_of_card(&dealt, cards_in_row(run->first.shape));
        return LINE_BAD;
    }
    batch one;
    open_single(run, text, dealt.cards, dealt.shape, &one);
    batch_scores scores;
    score_batch(from->format, run->kernel, &one, &scores);
    write_rows(run, &(scored_rows){from->format->game, &one, &scores, text->number, 0, 1}, work);
    if (from->learn != NULL) {
        from->learn(from, work->state, text, &dealt);
    }
    return LINE_ANSWERED;
}

static void mark_row(void *context, chunk_work *work, const line *text, const hr_fault *fault) {
    const engine *run = context;
    batch one;
    open_single(run, text, NULL, (row_shape){0}, &one);
    run->writer->mark(run->writer->context, &one, text->number, fault, &work->output);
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
    advance_chunk(rest, bytes);
    work->lines += count;
    work->totals.in_batches += count;
}

static bool answer_batch(void *context, chunk_work *work) {
    const engine *run = context;
    const reader *from = &run->reader;
    batch_storage storage;
    batch rows;
    open_batch(&rows, storage.at[0], BATCH_ROWS);
    rows.text = work->rest.text;
    if (!from->read_batch(from, work->state, &work->rest, &rows, &work->why)) {
        return false;
    }
    if (rows.count == 0) {
        return answer_next_line(work);
    }
    batch_scores scores;
    const bool all_valid = score_batch(from->format, run->kernel, &rows, &scores);
    scored_rows part = {from->format->game, &rows, &scores, work->first_line + work->lines, 0, 0};
    for (; part.from < rows.count; part.from = part.to + 1) {
        const uint8_t *bad =
            all_valid ? NULL : memchr(scores.is_bad + part.from, 1, rows.count - part.from);
        part.to = bad != NULL ? (size_t)(bad - scores.is_bad) : rows.count;
        write_rows(run, &part, work);
        pass_rows(run, &part, work);
        if (bad != NULL && !answer_next_line(work)) {
            return false;
        }
    }
    return true;
}

static bool open_reader(engine *run, source *input, const scan_listener *listener,
                        row_totals *totals, failure *why) {
    const row_format *format = &run->options->rows;
    if (input->is_array && !format->annotating) {
        const bool opened =
            open_array_reader(format, run->kernel->decode, input, &run->reader, why);
        run->first = (first_shape){.settled = true, .shape = run->reader.shape};
        return opened;
    }
    text_layout *layout = &run->layout;
    if (!read_top(input, format, layout, why)) {
        return false;
    }
    tell_top(listener, layout, totals);
    run->reader = text_reader(&layout->format, table_of(layout), run->kernel->decode);
    return run->writer->start == NULL || run->writer->start(run->writer->context, layout, why);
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

void tell_top(const scan_listener *listener, const text_layout *layout, row_totals *totals) {
    totals->comments_with_cards += layout->comments_with_cards;
    if (layout->titles > 0 && listener->titles != NULL) {
        listener->titles(listener->context, layout->titles);
    }
}

static bool scan_rows(engine *run, source *input, const scan_listener *listener, row_totals *totals,
                      failure *why) {
    const reader *from = &run->reader;
    const scan_job job = {.context = run,
                          .state_size = from->state_size,
                          .numbered = run->writer->numbered,
                          .blank_is_bad = from->format->every_line,
                          .is_table = from->table != NULL,
                          .delimiter = from->table != NULL ? from->table->delimiter : 0,
                          .copies_lines = from->format->annotating,
                          .largest_chunk = from->largest_chunk != 0 ? from->largest_chunk
                                                                    : run->writer->largest_chunk,
                          .settled = &run->first.settled,
                          .answer = answer_row,
                          .mark = mark_row,
                          .answer_some = answer_batch,
                          .row_bytes = from->row_bytes,
                          .row_count = from->header.rows};
    return scan_source(input, &job, &run->options->scan, listener, totals, why) &&
           (!input->is_array || !input->is_stream || check_array_end(from, input, why));
}

bool run_engine(source *input, const engine_options *options, const row_writer *writer,
                const scan_listener *listener, row_totals *totals, failure *why) {
    engine run;
    run.options = options;
    run.kernel = options->kernel != NULL ? options->kernel : hr_fastest_kernel();
    run.writer = writer;
    run.first = (first_shape){0};
    run.layout.header = run.layout.preamble = (buffer){0};
    const bool done = open_reader(&run, input, listener, totals, why) &&
                      scan_rows(&run, input, listener, totals, why);
    close_layout(&run.layout);
    return done;
}
