/* Ranges: their files, their notes, their holdings and their labels. */
#include "python/binding.h"

#include "lib/core/cards.h"
#include "lib/equity/spot.h"
#include "lib/labels/range_labels.h"
#include "rows/read/range_file.h"

/* `path` is the name of the file, or None. */
static PyObject *raise_in_text(const located_fault *what, PyObject *path) {
    PyObject *words = file_fault_to_text(what);
    const unsigned long long line_number = what->line;
    if (words == NULL) {
        return NULL;
    }
    if (path == Py_None) {
        PyErr_Format(PyExc_ValueError, "%U (line %llu, column %zu)", words, line_number,
                     what->column);
    } else if (line_number == 0) {
        PyErr_Format(PyExc_ValueError, "%S: %U", path, words);
    } else {
        PyErr_Format(PyExc_ValueError, "%S:%llu:%zu: %U", path, line_number, what->column, words);
    }
    Py_DECREF(words);
    return NULL;
}

static PyObject *raise_in_range(const hr_error *error, const char *text, size_t length,
                                PyObject *path) {
    if (error->column == 0 || (path == Py_None && hr_count_line_ends(text, length) == 0)) {
        return raise_error(error);
    }
    located_fault what = {.fault = hr_fault_of_error(error, text, length)};
    locate_fault(&what, text, length, 1);
    return raise_in_text(&what, path);
}

PyObject *core_read_range_file(PyObject *module, PyObject *path) {
    (void)module;
    PyObject *encoded = NULL;
    if (!PyUnicode_FSConverter(path, &encoded)) {
        return NULL;
    }
    const char *name = PyBytes_AsString(encoded);
    buffer text = {0};
    failure why = {0};
    PyThreadState *released = PyEval_SaveThread();
    const bool is_read = read_range_file(name, &text, &why);
    PyEval_RestoreThread(released);
    PyObject *result = NULL;
    if (is_read) { /* a broken character is then a mistake in its term */
        result = PyUnicode_DecodeUTF8(text.bytes, (Py_ssize_t)text.length, "replace");
    } else if (why.cause != 0) {
        raise_os_error(why.cause, Py_NewRef(path));
    } else {
        raise_in_text(&why.what, path);
    }
    buffer_free(&text);
    Py_DECREF(encoded);
    return result;
}

static void keep_remark(void *list, const char *message) {
    if (*(PyObject **)list != NULL) {
        append_new(list, PyUnicode_FromString(message));
    }
}

PyObject *core_notes_on_player(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    const char *text = NULL;
    PyObject *path = NULL;
    Py_ssize_t player = 0;
    if (!PyArg_ParseTuple(args, "O&sOn", to_game, &game, &text, &path, &player)) {
        return NULL;
    }
    PyObject *notes = PyList_New(0);
    hr_error error;
    if (hr_remark_on_player(&hr_games[game], text, keep_remark, &notes, &error) == HR_OK) {
        return notes;
    }
    Py_XDECREF(notes);
    error.player = (size_t)player;
    return raise_in_range(&error, text, strlen(text), path);
}

typedef struct {
    hr_game game;
    const hr_card *board;
    Py_ssize_t board_count;
    hr_range range; /* without the holdings that have a card of the board, or a dead one */
    PyObject *notes;
} parsed_range;

static bool take_cards(hr_game game, const hr_card *cards, Py_ssize_t count, uint64_t *dealt) {
    problem bad = {0};
    for (Py_ssize_t i = 0; i < count; i++) {
        if (hr_take_card(&hr_games[game], cards[i], dealt, &bad.fault) != HR_OK) {
            raise_problem(&bad);
            return false;
        }
    }
    return true;
}

/* If it succeeds, the caller frees the range and owns the notes. */
static bool parse_range(PyObject *args, parsed_range *to) {
    const char *text = NULL;
    PyObject *path = Py_None;
    const hr_card *dead = NULL;
    Py_ssize_t length = 0;
    Py_ssize_t dead_count = 0;
    uint64_t out = 0;
    if (!PyArg_ParseTuple(args, "O&s#|Oy#y#", to_game, &to->game, &text, &length, &path, &to->board,
                          &to->board_count, &dead, &dead_count) ||
        !take_cards(to->game, to->board, to->board_count, &out) ||
        !take_cards(to->game, dead, dead_count, &out)) {
        return false;
    }
    const hr_rules *rules = &hr_games[to->game];
    if (!hr_has_ranges(rules)) {
        PyErr_Format(PyExc_ValueError,
                     "%s has no ranges: they work only in holdem, short deck and omaha",
                     rules->name);
        return false;
    }
    if (to->board_count > HR_MAX_BOARD) {
        PyErr_SetString(PyExc_ValueError, "a board has at most five cards");
        return false;
    }
    to->notes = PyList_New(0);
    hr_error error;
    if (hr_read_range(rules, text, (size_t)length, keep_remark, &to->notes, &to->range, &error) !=
        HR_OK) {
        Py_XDECREF(to->notes);
        raise_in_range(&error, text, (size_t)length, path);
        return false;
    }
    hr_remove_blocked(&to->range, out);
    return true;
}

PyObject *core_parse_range(PyObject *module, PyObject *args) {
    (void)module;
    parsed_range parsed = {0};
    if (!parse_range(args, &parsed)) {
        return NULL;
    }
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list != NULL && i < parsed.range.count; i++) {
        const hr_holding held = parsed.range.at[i];
        append_new(&list, Py_BuildValue("sd", hr_name_holding(held.cards).text, held.weight));
    }
    hr_free_range(&parsed.range);
    return Py_BuildValue("NN", list, parsed.notes);
}

static PyObject *labels_to_tuple(const parsed_range *parsed) {
    hr_range_labels labels;
    hr_label_range(parsed->game, &parsed->range, parsed->board, (size_t)parsed->board_count,
                   &labels);
    PyObject *made = PyList_New(0);
    for (hr_made_label label = 1; made != NULL && hr_made_name(label) != NULL; label++) {
        append_new(&made, Py_BuildValue("sd", hr_made_name(label), labels.by_made[label]));
    }
    PyObject *draws = PyList_New(0);
    for (hr_draw_label label = 1; draws != NULL && hr_draw_name(label) != NULL; label++) {
        append_new(&draws, Py_BuildValue("sd", hr_draw_name(label), labels.by_draw[label]));
    }
    PyObject *holdings = PyList_New(0);
    for (size_t i = 0; holdings != NULL && i < parsed->range.count; i++) {
        const hr_holding held = parsed->range.at[i];
        append_new(&holdings,
                   Py_BuildValue("ssdss", hr_name_holding(held.cards).text,
                                 hr_starting_hand_name(hr_starting_hand(held.cards)), held.weight,
                                 hr_made_name(labels.made[i]), hr_draw_name(labels.draws[i])));
    }
    return Py_BuildValue("dNNN", hr_total_weight(&parsed->range), made, draws, holdings);
}

PyObject *core_range_labels(PyObject *module, PyObject *args) {
    (void)module;
    parsed_range parsed = {0};
    if (!parse_range(args, &parsed)) {
        return NULL;
    }
    PyObject *labels =
        hr_has_hole_pairs(&hr_games[parsed.game]) && parsed.board_count >= HR_MIN_BOARD
            ? labels_to_tuple(&parsed)
            : PyErr_Format(PyExc_ValueError,
                           "labels need the game holdem, short-deck or short-deck-trips, and a "
                           "board of three to five cards");
    hr_free_range(&parsed.range);
    return Py_BuildValue("NN", labels, parsed.notes);
}
