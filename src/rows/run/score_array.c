/* Scores a .npy array of card numbers. A fault's line is its row, and its column the item's. */
#include "rows/read/npy.h"
#include "rows/run/batch.h"

#include <inttypes.h>

typedef struct {
    scorer base;
    const source *input;
    const scan_job *job;
    npy_header header;
    column_list columns;
    row_shape shape;
    bool is_plain; /* bytes, in C order, with the cards first in each row */
    uint64_t rows_seen;
} array_scorer;

/* Item `i` of the chunk's row `r` is at first[i] + r * stride. */
typedef struct {
    const char *first[HR_MAX_ROW_CARDS];
    size_t stride, rows;
} item_view;

static bool view_items(const array_scorer *job, chunk *work, buffer *spares, item_view *view) {
    const npy_header *header = &job->header;
    view->stride = job->job->record_bytes;
    view->rows = work->rest.length / view->stride;
    for (size_t i = 0; i < job->columns.count; i++) {
        const size_t column = job->columns.at[i];
        /* In Fortran order the chunk is a part of the first column; the others lie further on. */
        view->first[i] =
            header->fortran_order
                ? source_copy(job->input, work->rest.offset + column * header->rows * view->stride,
                              work->rest.length, &spares[i], &work->why)
                : work->rest.text + column * header->item_bytes;
        if (view->first[i] == NULL) {
            return false;
        }
    }
    return true;
}

static void load_batch(const array_scorer *job, const item_view *view, size_t first, size_t count,
                       const hr_columns *cards) {
    const hr_decoder *decoder = job->base.options->kernel->decode;
    if (job->is_plain && decoder != NULL) {
        decoder->split_rows((const uint8_t *)view->first[0] + first * view->stride,
                            (view->rows - first) * view->stride, view->stride, job->columns.count,
                            count, cards);
        return;
    }
    for (size_t i = 0; i < job->columns.count; i++) {
        narrow_npy_items(&job->header, view->first[i] + first * view->stride, view->stride, count,
                         cards->at[i]);
    }
}

/* Writes the row as text, so that the same code words its error. */
static fault explain_row(const array_scorer *job, const item_view *view, size_t index) {
    char bytes[HR_MAX_ROW_CARDS * sizeof "-9223372036854775808 "];
    hr_text text = hr_text_in(bytes, sizeof bytes);
    for (size_t i = 0; i < job->columns.count; i++) {
        hr_text_add(&text, i > 0 ? " " : "");
        add_npy_item(&job->header, view->first[i] + index * view->stride, &text);
    }
    row_format format = job->base.options->rows;
    format.input = INPUT_IDS;
    format.columns.count = job->columns.count;
    for (size_t i = 0; i < format.columns.count; i++) {
        format.columns.at[i] = i;
    }
    row cards;
    hr_error error = {0};
    parse_row(&format, bytes, text.length, &cards, &error);
    fault what = fault_in_line(bytes, text.length, &error);
    size_t item = 0;
    for (size_t at = 0; at + 1 < what.column; at++) {
        item += bytes[at] == ' ';
    }
    what.column = job->columns.at[item] + 1;
    return what;
}

static void answer_rows(const array_scorer *job, chunk *work, const item_view *view) {
    const score_options *options = job->base.options;
    batch *rows = work->state;
    hr_columns cards = batch_columns(rows);
    /* After a bad row the batches start small again, so that many bad rows waste little. */
    size_t most = BATCH_ROWS;
    while (work->lines < view->rows) {
        const size_t first = (size_t)work->lines;
        const size_t count = view->rows - first < most ? view->rows - first : most;
        load_batch(job, view, first, count, &cards);
        if (job->is_plain) {
            cards.upcoming = upcoming_input(view->first[0], view->rows * view->stride,
                                            (first + count) * view->stride);
        }
        const size_t scored =
            score_batch(options, job->shape, &cards, count, work, work->first_line + first);
        rows->totals.scored_in_bulk += scored;
        work->lines += scored;
        most = scored < count ? 1 : most < BATCH_ROWS ? 2 * most : most;
        if (scored < count) {
            const fault what = explain_row(job, view, first + scored);
            if (!reject_line(job->job, options->scan.on_error, work, &what)) {
                return;
            }
        }
    }
}

static void answer_many(void *context, chunk *work) {
    const array_scorer *job = context;
    const uint64_t end = job->header.data_start + job->header.rows * job->job->record_bytes;
    const uint64_t room = end > work->rest.offset ? end - work->rest.offset : 0;
    const bool overruns = work->rest.length > room;
    work->rest.length = overruns ? (size_t)room : work->rest.length;

    buffer spares[HR_MAX_ROW_CARDS] = {{0}};
    item_view view = {0};
    if (view_items(job, work, spares, &view)) {
        answer_rows(job, work, &view);
        if (overruns) {
            fail_input(&work->why, FAILURE_DATA, "the array is followed by other data");
        }
    }
    for (size_t i = 0; i < HR_MAX_ROW_CARDS; i++) {
        buffer_free(&spares[i]);
    }
}

static void collect(void *context, chunk *work) {
    ((array_scorer *)context)->rows_seen += work->lines;
    collect_totals(context, work);
}

static bool choose_columns(array_scorer *job, failure *why) {
    const row_format *format = &job->base.options->rows;
    const npy_header *header = &job->header;
    const size_t count =
        format->columns.count != 0 ? format->columns.count : (size_t)header->columns;
    hr_error error;
    if (divide_count(format, count, &job->shape, &error) != HR_OK) {
        return fail_input(why, FAILURE_DATA, "in each row of the array: %s", error.message);
    }
    job->columns.count = count;
    job->is_plain = header->item_bytes == 1 && !header->fortran_order;
    for (size_t i = 0; i < count; i++) {
        job->columns.at[i] = format->columns.count != 0 ? format->columns.at[i] : i;
        job->is_plain &= job->columns.at[i] == i;
        if (job->columns.at[i] >= header->columns) {
            return fail_input(why, FAILURE_DATA,
                              "--columns names column %zu, but the array has %" PRIu64,
                              job->columns.at[i] + 1, header->columns);
        }
    }
    return true;
}

static bool suits_an_array(const source *input, const array_scorer *job, failure *why) {
    const score_options *options = job->base.options;
    if (options->rows.input == INPUT_UCI || options->scan.header_lines > 0) {
        return fail_input(why, FAILURE_USAGE, "--input uci and --header are for text, not .npy");
    }
    if (job->header.fortran_order && input->is_stream) {
        return fail_input(why, FAILURE_DATA,
                          "an array in Fortran order cannot be read from a pipe; give the file's "
                          "name, or save numpy.ascontiguousarray of it");
    }
    return true;
}

bool score_array(source *input, scorer base, const scan_listener *listener, failure *why) {
    array_scorer context = {.base = base, .input = input};
    const npy_header *header = &context.header;
    if (!read_npy_header(input, &context.header, why) || !suits_an_array(input, &context, why) ||
        !choose_columns(&context, why)) {
        return false;
    }
    const scan_job job = {.context = &context,
                          .state_size = sizeof(batch),
                          .numbered = needs_line_numbers(&base.options->style),
                          .mark = mark_row,
                          .answer_many = answer_many,
                          .collect = collect,
                          .record_bytes = header->item_bytes *
                                          (header->fortran_order ? 1 : (size_t)header->columns),
                          .records_start = header->data_start,
                          .record_count = header->rows};
    context.job = &job;
    scan_options options = base.options->scan;
    if (header->fortran_order && options.chunk_bytes == 0) {
        options.chunk_bytes = (size_t)32 * 1024; /* for each column */
    }
    if (!scan_source(input, &job, &options, listener, &base.totals->invalid, why)) {
        return false;
    }
    return !input->is_stream || context.rows_seen == header->rows ||
           fail_input(why, FAILURE_DATA,
                      "the array is cut short after %" PRIu64 " of its %" PRIu64 " rows",
                      context.rows_seen, header->rows);
}
