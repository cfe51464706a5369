/* Ranking and comparing columns, without the GIL. It gives what score.c gives for the same cells as
 * objects, and leaves to that the rows that it cannot decide. */
#include "python/binding.h"

#include "rows/run/scores.h"

enum { MOST_PARTS = 3 };

typedef struct {
    row_job job;
    slice_list slices;
    size_t part_count;
    cell_reading reading;
    void *results;
    uint8_t *is_undecided;

    part_reader cells;
    part_cards parts[MOST_PARTS];
    batch_storage storage;
    batch_scores scores;
} column_scorer;

/* The sizes of a row's parts in one number, and 0 once the row needs no more work. */
typedef uint16_t size_key;
enum { SIZE_BITS = 5 };

static unsigned size_in(size_key key, size_t part) {
    return key >> part * SIZE_BITS & ((1U << SIZE_BITS) - 1);
}

static bool find_shape(const column_scorer *self, size_key key, row_shape *shape) {
    const row_format *format = &self->job.format;
    if (self->part_count == 1) {
        return count_divides(format, key, shape);
    }
    *shape = (row_shape){format->hands, size_in(key, 0), size_in(key, format->hands)};
    return shape->hand == size_in(key, format->hands - 1) &&
           hr_rules_allow(&hr_games[format->game], shape->hand, shape->board);
}

/* Scores all rows as if they had these sizes, and keeps the results of those that do. */
static void score_one_size(column_scorer *self, size_key key, const size_key *keys) {
    const size_t count = self->cells.count;
    batch rows;
    open_batch(&rows, self->storage.at[0], BATCH_ROWS);
    rows.count = count;
    if (!find_shape(self, key, &rows.shape)) {
        return;
    }
    for (size_t part = 0, place = 0; part < self->part_count; place += size_in(key, part++)) {
        place_part(&self->parts[part], size_in(key, part), place, &rows);
    }
    const batch_scores *scores = &self->scores;
    score_batch(&self->job.format, hr_fastest_kernel(), &rows, &self->scores);
    if (rows.shape.hands == 2) {
        uint8_t *restrict verdicts = (uint8_t *)self->results + self->cells.from;
        for (size_t i = 0; i < count; i++) {
            verdicts[i] &= scores->verdicts[i] | (uint8_t) - ((keys[i] != key) | scores->is_bad[i]);
        }
        return;
    }
    const hr_rank *found = self->job.side == HR_SIDE_LOW ? scores->low[0] : scores->high[0];
    hr_rank *restrict ranks = (hr_rank *)self->results + self->cells.from;
    for (size_t i = 0; i < count; i++) {
        ranks[i] |= found[i] & (hr_rank) - (keys[i] == key);
    }
}

/* False if the cell is no text. */
static bool score_line(const column_scorer *self, size_t index) {
    const column_slice *only = self->slices.at;
    const cell_value value = value_at(only->cells, only->first + index);
    row dealt;
    hr_fault fault;
    if (value.kind == VALUE_TEXT &&
        parse_row(&self->job.format, value.text, value.length, &dealt, &fault) == HR_OK &&
        dealt.count > 0) {
        score_row(&self->job, &dealt, (char *)self->results + index * result_bytes(&self->job));
    }
    return value.kind == VALUE_TEXT;
}

static void score_some(column_scorer *self) {
    part_reader *cells = &self->cells;
    const size_t count = cells->count;
    const bool may_differ =
        self->job.format.hands == 2 && self->part_count > 1 && may_be_uneven(&self->job.format);
    size_key keys[BATCH_ROWS] = {0};
    for (unsigned part = 0; part < self->part_count; part++) {
        read_part(cells, &self->slices, part, &self->parts[part]);
        for (size_t i = 0; i < count; i++) {
            keys[i] |= (size_key)(self->parts[part].sizes[i] << part * SIZE_BITS);
        }
    }
    for (size_t i = 0; i < count; i++) {
        cells->is_unread[i] |= may_differ && size_in(keys[i], 0) != size_in(keys[i], 1);
        keys[i] &= (size_key) - ((cells->is_unread[i] | cells->has_missing_cell[i]) == 0);
    }
    for (size_t next = 0; next < count; next++) {
        const size_key key = keys[next];
        if (key != 0) {
            score_one_size(self, key, keys);
            for (size_t i = 0; i < count; i++) {
                keys[i] &= (size_key) - (keys[i] != key);
            }
        }
    }
    uint8_t *is_undecided = memcpy(self->is_undecided + cells->from, cells->is_unread, count);
    for (size_t i = 0; self->reading == READ_AS_LINES && i < count; i++) {
        is_undecided[i] = is_undecided[i] && !score_line(self, cells->from + i);
    }
}

static void score_all(column_scorer *self, size_t rows) {
    mark_invalid(&self->job, self->results, rows);
    for (size_t from = 0; from < rows; from += BATCH_ROWS) {
        open_part_reader(&self->cells, self->reading, from, rows);
        score_some(self);
    }
}

PyObject *core_score_columns(PyObject *module, PyObject *args) {
    (void)module;
    column_scorer self;
    PyObject *slices = NULL;
    int as_lines = 0;
    Py_buffer out;
    Py_buffer undecided;
    if (!PyArg_ParseTuple(args, "O&O!pw*w*", to_job, &self.job, &PyTuple_Type, &slices, &as_lines,
                          &out, &undecided)) {
        return NULL;
    }
    const size_t rows = (size_t)out.len / result_bytes(&self.job);
    if (read_slices(slices, rows, &self.slices)) {
        self.part_count =
            self.slices.count > 0 ? self.slices.at[self.slices.count - 1].part + 1 : 0;
        self.reading = as_lines ? READ_AS_LINES : READ_AS_CARDS;
        self.results = out.buf;
        self.is_undecided = undecided.buf;
        if (self.part_count - 1 > self.job.format.hands || (size_t)undecided.len != rows) {
            PyErr_SetString(PyExc_ValueError, "the buffers do not match");
        } else {
            PyThreadState *released = PyEval_SaveThread();
            score_all(&self, rows);
            PyEval_RestoreThread(released);
        }
    }
    PyBuffer_Release(&out);
    PyBuffer_Release(&undecided);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}
