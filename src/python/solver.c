/* Prepared boards, strengths and the index, on buffers and without the GIL. */
#include "python/binding.h"

static const char capsule_name[] = "handrank.Board";

typedef struct {
    hr_board *board;
    size_t ours, theirs;
} prepared_board;

static void free_board(PyObject *capsule) {
    prepared_board *self = PyCapsule_GetPointer(capsule, capsule_name);
    hr_board_free(self->board);
    PyMem_Free(self);
}

PyObject *core_create_board(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    const hr_card *cards[3] = {NULL}; /* the board, ours and theirs */
    Py_ssize_t lengths[3] = {0};
    Py_ssize_t hand = 0;
    if (!PyArg_ParseTuple(args, "O&y#ny#y#", to_game, &game, &cards[0], &lengths[0], &hand,
                          &cards[1], &lengths[1], &cards[2], &lengths[2])) {
        return NULL;
    }
    PyObject *capsule = hand > 0 ? new_capsule(sizeof(prepared_board), capsule_name, free_board)
                                 : raise_size_mismatch();
    if (capsule == NULL) {
        return NULL;
    }
    prepared_board *self = PyCapsule_GetPointer(capsule, capsule_name);
    *self = (prepared_board){NULL, (size_t)(lengths[1] / hand), (size_t)(lengths[2] / hand)};
    hr_error error;
    PyThreadState *released = PyEval_SaveThread();
    const hr_status status =
        hr_board_create(game, cards[0], (size_t)lengths[0], (size_t)hand, cards[1], self->ours,
                        cards[2], self->theirs, &self->board, &error);
    PyEval_RestoreThread(released);
    if (status != HR_OK) {
        Py_DECREF(capsule);
        return raise_error(&error);
    }
    return capsule;
}

/* `out` has the wins, the ties and then the totals. */
static PyObject *find_values(const prepared_board *self, const Py_buffer *weights, size_t vectors,
                             const Py_buffer *out) {
    const size_t each = self->ours * vectors;
    float *values = out->buf;
    if ((size_t)weights->len != self->theirs * vectors * sizeof(float) ||
        (size_t)out->len != 3 * each * sizeof(float)) {
        return raise_size_mismatch();
    }
    PyThreadState *released = PyEval_SaveThread();
    const hr_status status = hr_board_values(self->board, weights->buf, vectors, values,
                                             values + each, values + 2 * each);
    PyEval_RestoreThread(released);
    hr_error error;
    if (status == HR_OK) {
        return Py_NewRef(Py_None);
    }
    return hr_board_check_weights(self->board, weights->buf, vectors, &error) != HR_OK
               ? raise_error(&error)
               : PyErr_NoMemory();
}

PyObject *core_board_values(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule = NULL;
    Py_buffer weights;
    Py_ssize_t vectors = 0;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "Oy*nw*", &capsule, &weights, &vectors, &out)) {
        return NULL;
    }
    const prepared_board *self = PyCapsule_GetPointer(capsule, capsule_name);
    PyObject *none = self != NULL ? find_values(self, &weights, (size_t)vectors, &out) : NULL;
    PyBuffer_Release(&weights);
    PyBuffer_Release(&out);
    return none;
}

/* No weights, one set for all boards, or one for each. Returns None, or a bad row and its message.
 */
static PyObject *find_strengths(hr_game game, const Py_buffer *boards, size_t size,
                                const Py_buffer *weights, const Py_buffer *out) {
    const size_t row_bytes = HR_MAX_COMBOS * sizeof(double);
    const size_t rows = (size_t)out->len / row_bytes;
    const size_t step = weights->len == out->len ? HR_MAX_COMBOS : 0;
    if ((size_t)boards->len != rows * size ||
        (step == 0 && weights->len != 0 && (size_t)weights->len != row_bytes)) {
        return raise_size_mismatch();
    }
    hr_error error;
    size_t done = 0;
    PyThreadState *released = PyEval_SaveThread();
    while (done < rows && hr_holding_strengths(
                              game, (const hr_card *)boards->buf + done * size, size,
                              weights->len != 0 ? (const double *)weights->buf + done * step : NULL,
                              (double *)out->buf + done * HR_MAX_COMBOS, &error) == HR_OK) {
        done++;
    }
    PyEval_RestoreThread(released);
    return done == rows ? Py_NewRef(Py_None) : Py_BuildValue("ns", (Py_ssize_t)done, error.message);
}

PyObject *core_holding_strengths(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    Py_buffer boards;
    Py_ssize_t size = 0;
    Py_buffer weights;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "O&y*ny*w*", to_game, &game, &boards, &size, &weights, &out)) {
        return NULL;
    }
    PyObject *fault = find_strengths(game, &boards, (size_t)size, &weights, &out);
    PyBuffer_Release(&boards);
    PyBuffer_Release(&weights);
    PyBuffer_Release(&out);
    return fault;
}

/* Either way between cards and indexes. Returns the number of invalid rows. */
static PyObject *convert_states(PyObject *args, bool to_cards) {
    Py_buffer in;
    Py_ssize_t board = 0;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "y*nw*", &in, &board, &out)) {
        return NULL;
    }
    const size_t rows = (size_t)(to_cards ? in.len : out.len) / sizeof(uint32_t);
    PyObject *invalid = NULL;
    if ((size_t)(to_cards ? out.len : in.len) != rows * (2 + (size_t)board)) {
        raise_size_mismatch();
    } else {
        PyThreadState *released = PyEval_SaveThread();
        const size_t count = to_cards ? hr_unindex_batch(in.buf, (size_t)board, rows, out.buf)
                                      : hr_index_batch(in.buf, (size_t)board, rows, out.buf);
        PyEval_RestoreThread(released);
        invalid = PyLong_FromSize_t(count);
    }
    PyBuffer_Release(&in);
    PyBuffer_Release(&out);
    return invalid;
}

PyObject *core_index(PyObject *module, PyObject *args) {
    (void)module;
    return convert_states(args, false);
}

PyObject *core_unindex(PyObject *module, PyObject *args) {
    (void)module;
    return convert_states(args, true);
}

PyObject *core_index_count(PyObject *module, PyObject *size) {
    (void)module;
    const Py_ssize_t board = PyLong_AsSsize_t(size);
    return PyErr_Occurred() ? NULL : PyLong_FromUnsignedLong(hr_index_count((size_t)board));
}

PyObject *core_canonical_boards(PyObject *module, PyObject *number) {
    (void)module;
    const size_t size = (size_t)PyLong_AsSsize_t(number);
    const size_t capacity = hr_canonical_boards(size, NULL, NULL, 0);
    PyObject *boards = PyErr_Occurred()
                           ? NULL
                           : PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(capacity * size));
    PyObject *counts =
        boards == NULL
            ? NULL
            : PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(capacity * sizeof(uint32_t)));
    if (counts == NULL) {
        Py_XDECREF(boards);
        return NULL;
    }
    void *outputs[] = {PyByteArray_AsString(boards), PyByteArray_AsString(counts)};
    PyThreadState *released = PyEval_SaveThread();
    hr_canonical_boards(size, outputs[0], outputs[1], capacity);
    PyEval_RestoreThread(released);
    return Py_BuildValue("NN", boards, counts);
}
