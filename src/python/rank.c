/* handrank.rank. It is written in C because a Python function's call alone would take longer than
 * ranking a hand. It answers for one good hand, and passes all else to rank in _score.py. */
#include "python/binding.h"

typedef struct {
    PyObject *hand, *game, *board;
} simple_call;

/* False if the call has other arguments than these, or has one twice. */
static bool sort_arguments(PyObject *const *args, Py_ssize_t count, PyObject *names,
                           simple_call *call) {
    if (count < 1 || count > 2) {
        return false;
    }
    *call = (simple_call){args[0], count == 2 ? args[1] : NULL, NULL};
    for (Py_ssize_t i = 0; names != NULL && i < PyTuple_Size(names); i++) {
        PyObject *name = PyTuple_GetItem(names, i);
        if (call->game == NULL && PyUnicode_CompareWithASCIIString(name, "game") == 0) {
            call->game = args[count + i];
        } else if (PyUnicode_CompareWithASCIIString(name, "board") == 0) {
            call->board = args[count + i];
        } else {
            return false;
        }
    }
    return true;
}

static bool append_one_card(hr_game game, PyObject *item, hr_card *cards, size_t *count) {
    const size_t expected = *count + 1;
    problem bad;
    return item != NULL && (PyUnicode_CheckExact(item) || is_number(item)) &&
           append_card_item(game, item, cards, HR_MAX_CARDS, count, &bad) == HR_OK &&
           *count == expected;
}

/* A sequence with one card in each item cannot be many hands. */
static bool append_single_cards(hr_game game, PyObject *sequence, hr_card *cards, size_t *count) {
    const Py_ssize_t size = PySequence_Size(sequence);
    bool good = size > 0 && size <= HR_MAX_CARDS;
    for (Py_ssize_t i = 0; good && i < size; i++) {
        PyObject *item = PySequence_GetItem(sequence, i);
        good = append_one_card(game, item, cards, count);
        Py_XDECREF(item);
    }
    return good;
}

/* An array's row. Its own `tolist` is the quickest way to Python's integers. */
static bool append_array(hr_game game, PyObject *object, hr_card *cards, size_t *count) {
    Py_buffer view;
    if (!PyObject_CheckBuffer(object) || PyObject_GetBuffer(object, &view, PyBUF_STRIDES) != 0) {
        return false;
    }
    const bool is_a_row = view.ndim == 1 && view.shape[0] <= HR_MAX_CARDS;
    PyBuffer_Release(&view);
    PyObject *list = is_a_row ? PyObject_CallMethod(object, "tolist", NULL) : NULL;
    const bool good = list != NULL && append_single_cards(game, list, cards, count);
    Py_XDECREF(list);
    return good;
}

static bool append_one_hand(hr_game game, PyObject *object, hr_card *cards, size_t *count) {
    if (PyUnicode_CheckExact(object)) {
        problem bad;
        return append_cards(game, object, cards, HR_MAX_CARDS, count, &bad) == HR_OK;
    }
    if (PyList_CheckExact(object) || PyTuple_CheckExact(object)) {
        return append_single_cards(game, object, cards, count);
    }
    return append_array(game, object, cards, count);
}

static bool read_hand(const row_format *format, const simple_call *call, row *dealt) {
    problem bad;
    if (call->board == NULL && PyUnicode_CheckExact(call->hand)) {
        return read_row(format, call->hand, false, dealt, &bad) == HR_OK;
    }
    size_t count = 0;
    if (!append_one_hand(format->game, call->hand, dealt->cards, &count)) {
        return false;
    }
    if (call->board == NULL) {
        return count_divides(format, count, &dealt->shape);
    }
    dealt->shape.hand = (unsigned)count;
    const bool has_board = append_one_hand(format->game, call->board, dealt->cards, &count);
    dealt->shape.board = (unsigned)count - dealt->shape.hand;
    return has_board;
}

/* 0, perhaps with an exception, if Python must look at the call. */
static hr_rank rank_one_hand(const simple_call *call) {
    row_format format = {.game = call->board != NULL ? HR_GAME_HOLDEM : HR_GAME_HIGH, .hands = 1};
    row dealt;
    if ((call->game != NULL && !to_game(call->game, &format.game)) ||
        !read_hand(&format, call, &dealt)) {
        return 0;
    }
    return hr_eval_board(format.game, dealt.cards, dealt.shape.hand, dealt.cards + dealt.shape.hand,
                         dealt.shape.board);
}

/* The stable ABI has no vectorcall before Python 3.12. */
static PyObject *call_with(PyObject *function, PyObject *const *args, Py_ssize_t count,
                           PyObject *names) {
    PyObject *positional = PyTuple_New(count);
    PyObject *keywords = PyDict_New();
    bool ready = positional != NULL && keywords != NULL;
    for (Py_ssize_t i = 0; ready && i < count; i++) {
        ready = PyTuple_SetItem(positional, i, Py_NewRef(args[i])) == 0;
    }
    for (Py_ssize_t i = 0; ready && names != NULL && i < PyTuple_Size(names); i++) {
        ready = PyDict_SetItem(keywords, PyTuple_GetItem(names, i), args[count + i]) == 0;
    }
    PyObject *result = ready ? PyObject_Call(function, positional, keywords) : NULL;
    Py_XDECREF(positional);
    Py_XDECREF(keywords);
    return result;
}

PyObject *core_rank(PyObject *module, PyObject *const *args, Py_ssize_t count, PyObject *names) {
    (void)module;
    simple_call call;
    const hr_rank rank = sort_arguments(args, count, names, &call) ? rank_one_hand(&call) : 0;
    if (rank != 0) {
        return PyLong_FromLong(rank);
    }
    if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_Exception)) {
        return NULL; /* Ctrl-C */
    }
    PyErr_Clear();
    PyObject *score = PyImport_ImportModule("handrank._score");
    PyObject *function = score != NULL ? PyObject_GetAttrString(score, "rank") : NULL;
    PyObject *result = function != NULL ? call_with(function, args, count, names) : NULL;
    Py_XDECREF(function);
    Py_XDECREF(score);
    return result;
}
