#include "python/row.h"

#include "core/cards.h"

PyObject *core_deal_width(PyObject *module, PyObject *tuple) {
    (void)module;
    row_job job;
    if (!to_job(tuple, &job)) {
        return NULL;
    }
    /* The usual sizes are the smallest hand beside the largest board that the options leave. */
    row_format format = job.format;
    const hr_rules *rules = hr_rules_of(format.game);
    if (!format.board_size_given) {
        const bool plays_alone = hr_sizes_allow(rules->alone, format.hand_size);
        format.board_size = rules->with_board.most == 0 || plays_alone ? 0 : HR_MAX_BOARD;
    }
    if (format.hand_size == 0) {
        format.hand_size = format.board_size > 0 ? rules->with_board.least : rules->alone.least;
    }
    const row_shape shape = {format.hand_size, format.board_size};
    hr_error error;
    if (hr_check_sizes(rules, shape.hand, shape.board, &error) != HR_OK) {
        return raise_error(&error);
    }
    return PyLong_FromSize_t(cards_in_row(&format, shape));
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
