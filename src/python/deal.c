/* What a game deals, and dealing it. */
#include "python/binding.h"

PyObject *core_deal_width(PyObject *module, PyObject *tuple) {
    (void)module;
    row_job job;
    if (!to_job(tuple, &job)) {
        return NULL;
    }
    row_shape shape;
    problem bad = {0};
    if (choose_row_shape(&job.format, &shape, &bad.fault) != HR_OK) {
        return raise_problem(&bad);
    }
    return PyLong_FromSize_t(cards_in_row(shape));
}

PyObject *core_deal(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    uint64_t seed = 0;
    uint64_t first = 0;
    Py_ssize_t width = 0;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "O&O&O&nw*", to_game, &game, to_uint64, &seed, to_uint64, &first,
                          &width, &out)) {
        return NULL;
    }
    const size_t rows = width > 0 ? (size_t)(out.len / width) : 0;
    hr_error error;
    PyThreadState *released = PyEval_SaveThread();
    const hr_status status = hr_deal(game, seed, first, (size_t)width, rows, out.buf, &error);
    PyEval_RestoreThread(released);
    PyBuffer_Release(&out);
    return status == HR_OK ? Py_NewRef(Py_None) : raise_error(&error);
}

PyObject *core_takes_board(PyObject *module, PyObject *name) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    return to_game(name, &game) ? PyBool_FromLong(hr_games[game].with_board.most != 0) : NULL;
}

PyObject *core_deck_end(PyObject *module, PyObject *name) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    return to_game(name, &game) ? PyLong_FromLong(hr_deck_end(&hr_games[game])) : NULL;
}
