/* The winners of an array of deals. */
#include "python/binding.h"

#include "lib/eval/winners.h"

static PyObject *judge_buffers(const hr_scoring *scoring, const Py_buffer *hands, size_t players,
                               const Py_buffer *boards, const Py_buffer *out) {
    const size_t rows = (size_t)out->len / sizeof(uint64_t);
    const bool is_shared = (size_t)boards->len == scoring->board;
    const hr_deal_rows deals = {hands->buf, boards->buf, players * scoring->hand,
                                is_shared ? 0 : scoring->board};
    if (rows * deals.hands_step != (size_t)hands->len ||
        (!is_shared && rows * scoring->board != (size_t)boards->len)) {
        return raise_size_mismatch();
    }
    PyThreadState *released = PyEval_SaveThread();
    const size_t invalid =
        hr_judge_deal_rows(hr_fastest_kernel(), scoring, &deals, players, rows, out->buf, NULL);
    PyEval_RestoreThread(released);
    return PyLong_FromSize_t(invalid);
}

PyObject *core_winners(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    row_shape shape;
    Py_buffer hands;
    Py_buffer boards;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "O&(III)y*y*w*", to_game, &game, &shape.hands, &shape.hand,
                          &shape.board, &hands, &boards, &out)) {
        return NULL;
    }
    hr_scoring scoring;
    const bool has_sizes = shape.hands > 0 && shape.hands <= MAX_HANDS &&
                           cards_in_row(shape) <= HR_MAX_ROW_CARDS &&
                           hr_make_scoring(game, HR_SIDE_HIGH, shape.hand, shape.board, &scoring);
    PyObject *invalid = has_sizes ? judge_buffers(&scoring, &hands, shape.hands, &boards, &out)
                                  : Py_NewRef(Py_None);
    PyBuffer_Release(&hands);
    PyBuffer_Release(&boards);
    PyBuffer_Release(&out);
    return invalid;
}
