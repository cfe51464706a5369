#include "rows/run/engine.h"

#include "rows/read/top.h"
#include "rows/run/scores.h"

#include <handrank/eval.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    const engine_options *options;
    const hr_kernel *kernel;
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
    if (part->rows->shape.hands == 2 && !run->options->rows.one_deck) {
        work->totals.shared += count_shared_cards(run->kernel, part->rows, part->from, part->to);
    }
    if (run->options->count_outcomes) {
        count_outcomes(part, work->totals.outcomes);
    }
}

/* A row that is read with care becomes a batch of one. */
static line_outcome answer_row(void *context, chunk_work *work, const line *text,
                               located_fault *bad) {
    engine *run = context;
    const reader *from = &run->reader;
    row dealt;
    if (from->read_row(from, work->state, text, &dealt, bad) != HR_OK) {
        return LINE_BAD;
    }
    if (dealt.count == 0) {
        return LINE_BLANK;
    }
    if (check_shape(from->format, &run->first, dealt.shape, &bad->fault) != HR_OK) {
        bad->fault.offset = offset_of_card(&dealt, cards_in_row(run->first.shape));
        return LINE_BAD;
    }
    batch one;
    one.shape = dealt.shape;
    one.count = 1;
    one.cards.upcoming = NULL;
    for (size_t i = 0; i < dealt.count; i++) {
        one.cards.at[i] = &dealt.cards[i];
    }
    batch_scores scores;
    score_batch(from->format, run->kernel, &one, &scores);
    write_rows(run, &(scored_rows){from->format->game, &one, &scores, text->number, 0, 1}, work);
    if (from->learn != NULL) {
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
    advance_chunk(rest, count == part->rows->count ? part->rows->bytes
                        : run->reader.row_bytes != 0
                            ? count * run->reader.row_bytes
                            : length_of_lines(rest->text, rest->length, count));
    work->lines += count;
    work->totals.in_batches += count;
}

static bool answer_batch(void *context, chunk_work *work) {
    const engine *run = context;
    const reader *from = &run->reader;
    batch_storage storage;
    batch rows;
    open_batch(&storage, &rows);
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

static bool open_reader(engine *run, source *input, const scan_listener *listener, failure *why) {
    const row_format *format = &run->options->rows;
    if (input->is_array) {
        const bool opened =
            open_array_reader(format, run->kernel->decode, input, &run->reader, why);
        run->first = (first_shape){true, run->reader.shape};
        return opened;
    }
    run->reader = text_reader(format, run->kernel->decode);
    unsigned titles = 0;
    if (!skip_top(input, format, &titles, why)) {
        return false;
    }
    if (listener->titles != NULL) {
        listener->titles(listener->context, titles);
    }
    return true;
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

bool run_engine(source *input, const engine_options *options, const row_writer *writer,
                const scan_listener *listener, row_totals *totals, failure *why) {
    engine run = {.options = options,
                  .kernel = options->kernel != NULL ? options->kernel : hr_fastest_kernel(),
                  .writer = writer};
    if (!open_reader(&run, input, listener, why)) {
        return false;
    }
    const scan_job job = {.context = &run,
                          .state_size = run.reader.state_size,
                          .numbered = writer->numbered,
                          .blank_is_bad = options->rows.every_line,
                          .largest_chunk = run.reader.largest_chunk,
                          .settled = &run.first.settled,
                          .answer = answer_row,
                          .mark = mark_row,
                          .answer_some = answer_batch,
                          .row_bytes = run.reader.row_bytes,
                          .row_count = run.reader.header.rows};
    return scan_source(input, &job, &options->scan, listener, totals, why) &&
           (!input->is_array || !input->is_stream || check_array_end(&run.reader, input, why));
}
