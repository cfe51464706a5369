/* One row of cards, read from whatever Python object stands for it. */
#include "python/binding.h"

#include "lib/core/cards.h"

static bool read_na_texts(PyObject *tuple, row_job *job) {
    job->format.na_texts = job->na_texts;
    for (Py_ssize_t i = 0; i < PyTuple_Size(tuple); i++) {
        if (i == MOST_NA_TEXTS) {
            return PyErr_Format(PyExc_ValueError, "na takes at most %d strings", MOST_NA_TEXTS);
        }
        if (!PyArg_Parse(PyTuple_GetItem(tuple, i), "s", &job->na_texts[job->format.na_count++])) {
            return false;
        }
    }
    return true;
}

int to_job(PyObject *tuple, void *address) {
    row_job *job = address;
    row_format *format = &job->format;
    *format = (row_format){0};
    int board_size = 0;
    int low = 0;
    int one_deck = 0;
    int mixed = 0;
    PyObject *na = NULL;
    if (!PyArg_ParseTuple(tuple, "O&IIipppO!", to_game, &format->game, &format->hands,
                          &format->hand_size, &board_size, &low, &one_deck, &mixed, &PyTuple_Type,
                          &na) ||
        !read_na_texts(na, job)) {
        return 0;
    }
    format->board_size_given = board_size >= 0;
    format->board_size = board_size >= 0 ? (unsigned)board_size : 0;
    format->one_deck = one_deck;
    format->mixed = mixed;
    job->side = low ? HR_SIDE_LOW : HR_SIDE_HIGH;
    const hr_rules *rules = hr_rules_of(format->game);
    if (format->hands != 1 && format->hands != 2) {
        PyErr_SetString(PyExc_ValueError, "a row must have one or two hands");
    } else if (low && !rules->hi_lo) {
        PyErr_Format(PyExc_ValueError, "low=True needs a hi-lo game, not %s", rules->name);
    }
    return !PyErr_Occurred();
}

static hr_status read_text(const row_format *format, PyObject *string, row *out, problem *bad) {
    const char *text = NULL;
    size_t length = 0;
    if (text_of(string, &text, &length, bad) != HR_OK) {
        return bad->fault.status;
    }
    if (parse_row(format, text, length, out, &bad->fault) != HR_OK) {
        return found_in_text(bad, text);
    }
    return out->count > 0 ? HR_OK : hr_refuse(&bad->fault, HR_ERROR_COUNT, 0, "there are no cards");
}

static size_t count_parts(const row_format *format, PyObject *object) {
    const bool is_list = PyList_Check(object) || PyTuple_Check(object);
    const size_t count = is_list ? (size_t)PySequence_Size(object) : 0;
    PyObject *first = may_be_parts(format, count) ? PySequence_GetItem(object, 0) : NULL;
    const bool is_cards = first != NULL && PySequence_Check(first);
    Py_XDECREF(first);
    return is_cards ? count : 0;
}

hr_status read_row(const row_format *format, PyObject *object, bool in_parts, row *dealt,
                   problem *bad) {
    if (is_text(object)) {
        return read_text(format, object, dealt, bad);
    }
    const size_t parts = in_parts ? (size_t)PySequence_Size(object) : count_parts(format, object);
    const bool has_parts = parts >= format->hands && parts <= format->hands + 1;
    unsigned sizes[3] = {0};
    dealt->count = 0;
    for (size_t i = 0; i < (has_parts ? parts : 1); i++) {
        PyObject *part = has_parts ? PySequence_GetItem(object, (Py_ssize_t)i) : Py_NewRef(object);
        const size_t before = dealt->count;
        const hr_status status = part != NULL ? append_cards(format->game, part, dealt->cards,
                                                             HR_DECK, &dealt->count, bad)
                                              : HR_ERROR_CARD;
        Py_XDECREF(part);
        if (status != HR_OK) {
            return status;
        }
        sizes[i] = (unsigned)(dealt->count - before);
    }
    return deal_numbers(format, has_parts ? sizes : NULL, dealt, &bad->fault);
}
