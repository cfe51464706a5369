/* Python objects to the library's types, and back. */
#include "python/binding.h"

#include "lib/core/cards.h"
#include "lib/text/tokenizer.h"

#include <stdio.h>
#include <string.h>

int to_game(PyObject *name, void *game) {
    if (!PyUnicode_Check(name)) {
        PyErr_Format(PyExc_TypeError, "game must be a name such as 'holdem', not %R", name);
        return 0;
    }
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(name, &length);
    if (text == NULL) {
        return 0;
    }
    hr_error error;
    if (hr_parse_game(strlen(text) == (size_t)length ? text : "\\0", game, &error) != HR_OK) {
        raise_error(&error);
        return 0;
    }
    return 1;
}

int to_uint64(PyObject *number, void *value) {
    PyObject *whole = PyNumber_Index(number);
    if (whole == NULL) {
        return 0;
    }
    *(uint64_t *)value = PyLong_AsUnsignedLongLong(whole);
    Py_DECREF(whole);
    if (PyErr_Occurred()) {
        PyErr_Clear();
        PyErr_Format(PyExc_ValueError, "%R is not a whole number from 0 to 2**64 - 1", number);
        return 0;
    }
    return 1;
}

void append_new(PyObject **list, PyObject *item) {
    if (*list != NULL && (item == NULL || PyList_Append(*list, item) != 0)) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(item);
}

PyObject *facts_to_bytes(const survey *found) {
    return found->facts.failed
               ? PyErr_NoMemory()
               : PyBytes_FromStringAndSize(found->facts.bytes, (Py_ssize_t)found->facts.length);
}

PyObject *cards_to_text(hr_game game, const hr_card *cards, size_t count) {
    char text[2 * HR_LARGEST_DECK + 1];
    hr_format_game_cards(game, cards, count, text, sizeof text);
    return PyUnicode_FromString(text);
}

static hr_status fail_not_a_card(PyObject *object, const char *wanted, problem *bad) {
    PyObject *shown = PyIndex_Check(object) ? PyObject_Str(object) : PyObject_Repr(object);
    Py_ssize_t length = 0;
    const char *text = shown != NULL ? PyUnicode_AsUTF8AndSize(shown, &length) : NULL;
    if (text == NULL && PyErr_ExceptionMatches(PyExc_ValueError)) {
        PyErr_Clear(); /* a number too long to print, or a lone surrogate */
    }
    hr_refuse(&bad->fault, HR_ERROR_CARD, 0, "%s is not %s",
              text != NULL ? hr_quote(text, (size_t)length).text : "this", wanted);
    Py_XDECREF(shown);
    return HR_ERROR_CARD;
}

static hr_status append_number(hr_game game, PyObject *number, hr_card *cards, size_t capacity,
                               size_t *count, problem *bad) {
    int overflow = 0;
    const long value = PyLong_AsLongAndOverflow(number, &overflow);
    const hr_card deck_end = hr_deck_end(&hr_games[game]);
    if (value < 0 || value >= deck_end) {
        char wanted[sizeof "a card number (0 to 255)"];
        (void)snprintf(wanted, sizeof wanted, "a card number (0 to %u)", (hr_card)(deck_end - 1));
        return PyErr_Occurred() ? HR_ERROR_CARD : fail_not_a_card(number, wanted, bad);
    }
    if (*count == capacity) {
        return hr_refuse(&bad->fault, HR_ERROR_COUNT, 0, "more than %zu cards", capacity);
    }
    cards[(*count)++] = (hr_card)value;
    return HR_OK;
}

static hr_status append_text(hr_game game, PyObject *string, hr_card *cards, size_t capacity,
                             size_t *count, problem *bad) {
    const char *text = NULL;
    size_t length = 0;
    if (text_of(string, &text, &length, bad) != HR_OK) {
        return bad->fault.status;
    }
    const hr_status status =
        append_text_cards(game, text, length, cards, capacity, count, &bad->fault);
    return status == HR_OK || status == HR_ERROR_COUNT ? status : found_in_text(bad, text);
}

bool is_text(PyObject *object) {
    return PyUnicode_Check(object) || PyBytes_Check(object);
}

hr_status text_of(PyObject *string, const char **text, size_t *length, problem *bad) {
    Py_ssize_t size = 0;
    if (PyUnicode_Check(string)) {
        *text = PyUnicode_AsUTF8AndSize(string, &size);
    } else {
        *text = PyBytes_AsString(string);
        size = PyBytes_Size(string);
    }
    if (*text == NULL && PyErr_ExceptionMatches(PyExc_UnicodeError)) {
        PyErr_Clear();
    }
    *length = (size_t)size;
    return *text != NULL
               ? HR_OK
               : hr_refuse(&bad->fault, HR_ERROR_SYNTAX, 0, "the text is not valid Unicode");
}

bool is_number(PyObject *object) {
    return PyLong_CheckExact(object) ||
           (PyIndex_Check(object) && !PyBool_Check(object) && !PySequence_Check(object));
}

hr_status append_card_item(hr_game game, PyObject *item, hr_card *cards, size_t capacity,
                           size_t *count, problem *bad) {
    if (is_number(item)) {
        return append_number(game, item, cards, capacity, count, bad);
    }
    if (is_text(item)) {
        return append_text(game, item, cards, capacity, count, bad);
    }
    return fail_not_a_card(item, "a card, as text or a whole number", bad);
}

hr_status append_cards(hr_game game, PyObject *object, hr_card *cards, size_t capacity,
                       size_t *count, problem *bad) {
    if (is_text(object) || !(PySequence_Check(object) || PyAnySet_Check(object))) {
        return append_card_item(game, object, cards, capacity, count, bad);
    }
    /* An array is read by index, as iterating over one ends in an exception, which is slow. */
    PyObject *items = PyObject_CheckBuffer(object) ? Py_NewRef(object) : PySequence_Tuple(object);
    const Py_ssize_t size = items != NULL ? PySequence_Size(items) : -1;
    hr_status status = size >= 0 ? HR_OK : HR_ERROR_CARD;
    for (Py_ssize_t i = 0; status == HR_OK && i < size; i++) {
        PyObject *item = PySequence_GetItem(items, i);
        status = item != NULL ? append_card_item(game, item, cards, capacity, count, bad)
                              : HR_ERROR_CARD;
        Py_XDECREF(item);
    }
    Py_XDECREF(items);
    return status;
}

/* The arguments are cards and perhaps their game. False with an exception. */
static bool read_cards(PyObject *args, hr_game *game, hr_card *numbers, size_t *count) {
    PyObject *cards = NULL;
    problem bad = {0};
    if (!PyArg_ParseTuple(args, "O|O&", &cards, to_game, game)) {
        return false;
    }
    const size_t most = hr_deck_end(&hr_games[*game]);
    return append_cards(*game, cards, numbers, most, count, &bad) == HR_OK || raise_problem(&bad);
}

PyObject *core_parse_cards(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    hr_card numbers[HR_LARGEST_DECK];
    size_t count = 0;
    return read_cards(args, &game, numbers, &count)
               ? PyBytes_FromStringAndSize((const char *)numbers, (Py_ssize_t)count)
               : NULL;
}

PyObject *core_format_cards(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    hr_card numbers[HR_LARGEST_DECK];
    size_t count = 0;
    return read_cards(args, &game, numbers, &count) ? cards_to_text(game, numbers, count) : NULL;
}

/* Not through errno, as on Windows Python has a C library of its own. */
void raise_os_error(int cause, PyObject *path) {
    PyObject *details = Py_BuildValue("isN", cause, strerror(cause), path);
    if (details != NULL) {
        PyErr_SetObject(PyExc_OSError, details);
        Py_DECREF(details);
    }
}
