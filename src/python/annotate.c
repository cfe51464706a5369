/* The columns that `annotate` adds, for columns in memory. A row that the batch cannot take is
 * written as a line of CSV, and read with care as the command would. */
#include "python/annotator.h"

#include "lib/eval/winners.h"
#include "rows/run/scores.h"

#include <stdlib.h>
#include <time.h>

typedef struct {
    annotator *self;
    slice_list slices;
    Py_buffer outputs[MAX_ADDED_COLUMNS];
    buffer spelled, faults;
    batch_storage storage;
    batch_scores scores;
    batch_fractions fractions;
    PyThreadState *released;
    time_t signals_checked;
    bool has_raised;
} annotation_run;

typedef struct {
    size_t index;
    hr_fault fault;
} row_fault;

static void store_winners(const scored_rows *part, hr_side side, uint32_t *out) {
    const hr_rank *ranks[MAX_HANDS];
    for (size_t seat = 0; seat < part->rows->shape.hands; seat++) {
        ranks[seat] = side == HR_SIDE_LOW ? part->scores->low[seat] : part->scores->high[seat];
    }
    uint64_t winners[BATCH_ROWS];
    hr_find_winners(ranks, part->rows->shape.hands, part->to, winners);
    for (size_t i = 0; i < part->to; i++) {
        out[i] = (uint32_t)winners[i];
    }
}

static void store_best(const scored_rows *part, size_t seat, char *out) {
    memset(out, 0, part->to * BEST_BYTES);
    for (size_t i = 0; i < part->to; i++) {
        hr_hand_words words;
        if (!part->scores->is_bad[i] && part->scores->high[seat][i] != 0 &&
            word_hand_in_row(part->game, HR_SIDE_HIGH, part->rows, seat, i, &words)) {
            memcpy(out + i * BEST_BYTES, words.best, strnlen(words.best, BEST_BYTES));
        }
    }
}

static void store_lows(const hr_rank *lows, size_t count, hr_rank *out) {
    for (size_t i = 0; i < count; i++) {
        out[i] = lows[i] != HR_NO_LOW ? lows[i] : 0;
    }
}

static char *output_at(const annotation_run *run, size_t which, size_t index) {
    return (char *)run->outputs[which].buf + index * value_bytes(&run->self->added.at[which]);
}

/* Equities can take minutes. The GIL is taken seldom, as other threads may make that slow. */
static void check_signals(annotation_run *run) {
    if (time(NULL) != run->signals_checked) {
        PyEval_RestoreThread(run->released);
        run->has_raised = PyErr_CheckSignals() != 0;
        run->released = PyEval_SaveThread();
        run->signals_checked = time(NULL);
    }
}

static void solve_rows(annotation_run *run, scored_rows part) {
    for (part.to = 1; part.from < part.rows->count && !run->has_raised; part.from = part.to++) {
        if (!part.scores->is_bad[part.from]) {
            run->faults.failed |= find_fractions(run->self->solver, &run->self->wanted, &part,
                                                 &run->fractions) != HR_OK;
            check_signals(run);
        }
    }
}

static void store_fractions(const annotation_run *run, const added_column *which, size_t count,
                            double *out) {
    for (size_t i = 0; i < count; i++) {
        out[i] = fraction_at(&run->fractions, which, i);
    }
}

/* Zeros stand for an empty cell, and among fractions NaN. What a bad row gets means nothing. */
static void score_and_store(annotation_run *run, const batch *rows, size_t from,
                            batch_scores *scores) {
    const row_format *format = &run->self->layout.format;
    score_batch(format, hr_fastest_kernel(), rows, scores);
    const scored_rows part = {
        .game = format->game, .rows = rows, .scores = scores, .to = rows->count};
    if (run->self->solver != NULL) {
        solve_rows(run, part);
    }
    for (size_t i = 0; i < run->self->added.count; i++) {
        const added_column *which = &run->self->added.at[i];
        void *out = output_at(run, i, from);
        if (which->kind == ADD_WINNERS || which->kind == ADD_LOW_WINNERS) {
            store_winners(&part, which->kind == ADD_WINNERS ? HR_SIDE_HIGH : HR_SIDE_LOW, out);
        } else if (is_fraction(which->kind)) {
            store_fractions(run, which, rows->count, out);
        } else if (which->kind == ADD_BEST) {
            store_best(&part, which->seat, out);
        } else if (which->kind == ADD_LOW_RANK) {
            store_lows(scores->low[which->seat], rows->count, out);
        } else if (which->kind != ADD_ERROR) {
            memcpy(out, scores->high[which->seat], rows->count * sizeof(hr_rank));
        }
    }
}

static hr_status read_with_care(annotation_run *run, size_t index, row *dealt, hr_fault *fault) {
    annotator *self = run->self;
    buffer *text = &run->spelled;
    text->length = 0;
    buffer_add(text, "row"); /* so that the line is never blank */
    for (const column_slice *s = run->slices.at; s < run->slices.at + run->slices.count; s++) {
        add_quoted_cell(text, self->layout.format.game, value_at(s->cells, s->first + index));
    }
    if (text->failed) {
        return hr_refuse(fault, HR_ERROR_RESOURCES, 0, "out of memory");
    }
    const row_format *format = &self->layout.format;
    const line whole = {.text = text->bytes, .length = text->length, .whole = text->length};
    if (parse_table_row(format, &self->layout.table, &whole, dealt, fault) != HR_OK) {
        keep_sound_advice(format, &self->first, 1, fault);
        return fault->status;
    }
    return check_shape(format, &self->first, dealt->shape, 0, fault);
}

/* False if the run must stop. */
static bool annotate_one(annotation_run *run, size_t index) {
    row dealt = {0};
    row_fault bad = {.index = index};
    if (read_with_care(run, index, &dealt, &bad.fault) != HR_OK) {
        bad.fault.hint = run->self->marks ? HR_HINT_NONE : bad.fault.hint; /* as in the command */
        buffer_add_bytes(&run->faults, &bad, sizeof bad);
        for (size_t i = 0; i < run->self->added.count; i++) {
            const int filling =
                is_fraction(run->self->added.at[i].kind) ? UINT8_MAX : 0; /* NaN or 0 */
            memset(output_at(run, i, index), filling, value_bytes(&run->self->added.at[i]));
        }
        return run->self->marks;
    }
    run->self->hand = dealt.shape.hand != 0 ? dealt.shape.hand : run->self->hand;
    batch one;
    open_single_row(&one, dealt.cards, dealt.shape);
    one.is_ragged = true;
    score_and_store(run, &one, index, &run->scores);
    return true;
}

static void fill_batch(const annotation_run *run, part_reader *cells, batch *rows) {
    row_shape *shape = &rows->shape;
    *shape = (row_shape){run->self->layout.format.hands, run->self->hand, 0};
    rows->count = cells->count;
    for (unsigned seat = 0; seat <= shape->hands; seat++) {
        const bool is_board = seat == shape->hands;
        part_cards cards;
        read_part(cells, &run->slices, is_board ? THE_BOARD : seat, &cards);
        if (is_board) {
            shape->board = cards.room < HR_MAX_BOARD ? (unsigned)cards.room : HR_MAX_BOARD;
        }
        const uint8_t size = (uint8_t)(is_board ? shape->board : shape->hand);
        place_part(&cards, size, (size_t)seat * shape->hand, rows);
        for (size_t i = 0; i < BATCH_ROWS; i++) {
            cells->is_unread[i] |= cards.sizes[i] > size;
        }
    }
    memcpy(rows->is_unread, cells->is_unread, BATCH_ROWS);
    rows->is_ragged = rows->has_unread = true;
}

static bool annotate_batch(annotation_run *run, part_reader *cells) {
    batch rows;
    open_batch(&rows, run->storage.at[0], BATCH_ROWS);
    fill_batch(run, cells, &rows);
    score_and_store(run, &rows, cells->from, &run->scores);
    uint8_t *is_bad = memcpy(rows.is_unread, run->scores.is_bad, rows.count);
    for (const uint8_t *at = is_bad;
         (at = memchr(at, 1, rows.count - (size_t)(at - is_bad))) != NULL; at++) {
        if (!annotate_one(run, cells->from + (size_t)(at - is_bad))) {
            return false;
        }
    }
    return true;
}

static void annotate_rows(annotation_run *run, size_t total) {
    part_reader cells;
    bool goes_on = true;
    for (size_t from = 0; goes_on && !run->has_raised && from < total;) {
        if (run->self->hand == 0) {
            goes_on = annotate_one(run, from++);
        } else {
            open_part_reader(&cells, READ_AS_TABLE, from, total);
            goes_on = annotate_batch(run, &cells);
            from += cells.count;
        }
    }
}

static PyObject *faults_to_list(const buffer *faults) {
    PyObject *list = faults->failed ? PyErr_NoMemory() : PyList_New(0);
    for (size_t at = 0; list != NULL && at < faults->length; at += sizeof(row_fault)) {
        row_fault bad;
        memcpy(&bad, faults->bytes + at, sizeof bad);
        if (!append_new(list, Py_BuildValue("nN", (Py_ssize_t)bad.index,
                                            problem_to_text(&(problem){bad.fault, 0})))) {
            Py_CLEAR(list);
        }
    }
    return list;
}

static bool open_outputs(annotation_run *run, PyObject *arrays, size_t rows) {
    for (size_t i = 0; i < run->self->added.count; i++) {
        PyObject *array = PyTuple_GetItem(arrays, (Py_ssize_t)i);
        if (array == NULL || PyObject_GetBuffer(array, &run->outputs[i], PyBUF_WRITABLE) != 0) {
            return false;
        }
        if ((size_t)run->outputs[i].len < rows * value_bytes(&run->self->added.at[i])) {
            PyErr_SetString(PyExc_ValueError, "the buffers do not match");
            return false;
        }
    }
    return true;
}

static PyObject *run_annotation(annotation_run *run, PyObject *args) {
    PyObject *slices = NULL;
    PyObject *arrays = NULL;
    Py_ssize_t rows = 0;
    if (!PyArg_ParseTuple(args, "O&O!nO!", to_annotator, &run->self, &PyTuple_Type, &slices, &rows,
                          &PyTuple_Type, &arrays)) {
        return NULL;
    }
    PyObject *faults = NULL;
    if (read_slices(slices, (size_t)rows, &run->slices) &&
        open_outputs(run, arrays, (size_t)rows)) {
        run->released = PyEval_SaveThread();
        annotate_rows(run, (size_t)rows);
        PyEval_RestoreThread(run->released);
        faults = run->has_raised ? NULL : faults_to_list(&run->faults);
    }
    for (size_t i = 0; i < run->self->added.count; i++) {
        PyBuffer_Release(&run->outputs[i]);
    }
    buffer_free(&run->spelled);
    buffer_free(&run->faults);
    return faults;
}

PyObject *core_annotate(PyObject *module, PyObject *args) {
    (void)module;
    annotation_run *run = aligned_alloc(_Alignof(annotation_run), sizeof *run); /* a large one */
    PyObject *faults =
        run != NULL ? run_annotation(memset(run, 0, sizeof *run), args) : PyErr_NoMemory();
    free(run);
    return faults;
}
