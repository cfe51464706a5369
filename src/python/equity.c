#include "python/binding.h"

#include "lib/equity/equity.h"

/* What the equity calls share. The library runs without the GIL, and takes it to look for
 * signals, so that Ctrl-C ends a long call. */
typedef struct {
    hr_equity_options options;
    PyThreadState *released;
} request;

static int check_signals(void *context, double done) {
    (void)done;
    request *call = context;
    PyEval_RestoreThread(call->released);
    const int raised = PyErr_CheckSignals();
    call->released = PyEval_SaveThread();
    return raised;
}

/* The cards stay in the tuple's bytes objects. */
static int to_request(PyObject *tuple, void *address) {
    request *call = address;
    hr_equity_options *options = &call->options;
    *options = (hr_equity_options){.size = sizeof *options, .progress = check_signals};
    options->context = call;
    Py_ssize_t board_count = 0;
    Py_ssize_t dead_count = 0;
    int exact = 0;
    const int parsed =
        PyArg_ParseTuple(tuple, "y#y#IpO&dO&", &options->board, &board_count, &options->dead,
                         &dead_count, &options->threads, &exact, to_uint64, &options->trials,
                         &options->target_error, to_uint64, &options->seed);
    options->board_count = (size_t)board_count;
    options->dead_count = (size_t)dead_count;
    options->method = exact ? HR_METHOD_EXACT : HR_METHOD_AUTO;
    return parsed;
}

static bool read_players(PyObject *tuple, const char **players, size_t *count) {
    *count = (size_t)PyTuple_Size(tuple);
    if (*count > HR_MAX_EQUITY_PLAYERS) {
        PyErr_Format(PyExc_ValueError, "equity takes at most %d players", HR_MAX_EQUITY_PLAYERS);
        return false;
    }
    for (size_t i = 0; i < *count; i++) {
        if (!PyArg_Parse(PyTuple_GetItem(tuple, (Py_ssize_t)i), "s", &players[i])) {
            return false;
        }
    }
    return true;
}

static PyObject *categories_to_list(const double *chances) {
    PyObject *list = PyList_New(0);
    for (unsigned i = 0; list != NULL && i < HR_CATEGORY_COUNT; i++) {
        if (!append_new(list, Py_BuildValue("sd", hr_category_name((hr_category)i), chances[i]))) {
            Py_CLEAR(list);
        }
    }
    return list;
}

/* `chances` is NULL if the categories are not wanted. */
static PyObject *player_to_tuple(const hr_player_equity *player, const double *chances) {
    typedef unsigned long long count;
    return Py_BuildValue("dKKdddKKKKN", player->equity, (count)player->wins, (count)player->ties,
                         player->standard_error, player->high_equity, player->low_equity,
                         (count)player->high_wins, (count)player->high_ties,
                         (count)player->low_wins, (count)player->low_ties,
                         chances != NULL ? categories_to_list(chances) : Py_NewRef(Py_None));
}

PyObject *core_equity(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    PyObject *texts = NULL;
    request call;
    const char *players[HR_MAX_EQUITY_PLAYERS];
    size_t count = 0;
    int tries_a_card = 0;
    int wants_categories = 0;
    if (!PyArg_ParseTuple(args, "O&O!O&pp", to_game, &game, &PyTuple_Type, &texts, to_request,
                          &call, &tries_a_card, &wants_categories) ||
        !read_players(texts, players, &count)) {
        return NULL;
    }
    hr_categories categories = {0};
    const hr_extras extras = {.time_share = tries_a_card ? 1.0 / HR_DECK : 1,
                              .categories = wants_categories ? &categories : NULL};
    hr_equity_result result;
    hr_error error;
    call.released = PyEval_SaveThread();
    const hr_status status = hr_equity_in_detail(hr_fastest_kernel(), game, players, count,
                                                 &call.options, extras, &result, &error);
    PyEval_RestoreThread(call.released);
    if (tries_a_card &&
        (status == HR_ERROR_CARD || status == HR_ERROR_REPEAT || status == HR_ERROR_NO_DEAL)) {
        return PyErr_Occurred() ? NULL : Py_NewRef(Py_None); /* it cannot come */
    }
    if (status != HR_OK || PyErr_Occurred()) {
        return raise_error(&error);
    }
    PyObject *shares = PyList_New(0);
    for (size_t i = 0; shares != NULL && i < count; i++) {
        if (!append_new(shares, player_to_tuple(&result.players[i],
                                                wants_categories ? categories.of[i] : NULL))) {
            Py_CLEAR(shares);
        }
    }
    return Py_BuildValue("sKN", result.method == HR_METHOD_EXACT ? "exact" : "sampled",
                         (unsigned long long)result.deals, shares);
}

PyObject *core_holdings(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    PyObject *texts = NULL;
    request call;
    const char *players[HR_MAX_EQUITY_PLAYERS];
    size_t count = 0;
    if (!PyArg_ParseTuple(args, "O&O!O&", to_game, &game, &PyTuple_Type, &texts, to_request,
                          &call) ||
        !read_players(texts, players, &count)) {
        return NULL;
    }
    const size_t each = count * HR_MAX_COMBOS; /* the equities, and then the frequencies */
    double *numbers = PyMem_Calloc(2 * each, sizeof *numbers);
    if (numbers == NULL) {
        return PyErr_NoMemory();
    }
    hr_method method = HR_METHOD_AUTO;
    hr_error error;
    call.released = PyEval_SaveThread();
    const hr_status status =
        hr_holding_equities_with(hr_fastest_kernel(), game, players, count, &call.options, numbers,
                                 numbers + each, &method, &error);
    PyEval_RestoreThread(call.released);
    PyObject *bytes = status == HR_OK && !PyErr_Occurred()
                          ? PyBytes_FromStringAndSize((const char *)numbers,
                                                      (Py_ssize_t)(2 * each * sizeof *numbers))
                          : raise_error(&error);
    PyMem_Free(numbers);
    return bytes;
}

PyObject *core_equities(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    row_shape shape;
    Py_buffer cards;
    request call;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "O&(III)y*O&w*", to_game, &game, &shape.hands, &shape.hand,
                          &shape.board, &cards, to_request, &call, &out)) {
        return NULL;
    }
    const size_t rows = cards_in_row(shape) > 0 ? (size_t)cards.len / cards_in_row(shape) : 0;
    hr_error error;
    hr_status status = HR_OK;
    if (rows * shape.hands * sizeof(double) != (size_t)out.len) {
        PyErr_SetString(PyExc_ValueError, "the buffers do not match");
    } else {
        call.released = PyEval_SaveThread();
        status = hr_equity_batch(game, cards.buf, shape.hands, shape.hand, shape.board, rows,
                                 &call.options, out.buf, &error);
        PyEval_RestoreThread(call.released);
    }
    PyBuffer_Release(&cards);
    PyBuffer_Release(&out);
    return PyErr_Occurred() ? NULL : status != HR_OK ? raise_error(&error) : Py_NewRef(Py_None);
}

PyObject *core_equity_matrix(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    request call;
    if (!PyArg_ParseTuple(args, "O&O&", to_game, &game, to_request, &call)) {
        return NULL;
    }
    const size_t size = sizeof(double) * HR_STARTING_HANDS * HR_STARTING_HANDS;
    double *equities = PyMem_Malloc(size);
    if (equities == NULL) {
        return PyErr_NoMemory();
    }
    hr_error error;
    call.released = PyEval_SaveThread();
    const hr_status status = hr_equity_matrix(game, &call.options, equities, &error);
    PyEval_RestoreThread(call.released);
    PyObject *bytes = status == HR_OK && !PyErr_Occurred()
                          ? PyByteArray_FromStringAndSize((const char *)equities, (Py_ssize_t)size)
                          : raise_error(&error);
    PyMem_Free(equities);
    return bytes;
}

PyObject *core_parse_range(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    const char *text = NULL;
    Py_ssize_t length = 0;
    if (!PyArg_ParseTuple(args, "O&s#", to_game, &game, &text, &length)) {
        return NULL;
    }
    hr_combo combos[HR_MAX_COMBOS];
    size_t count = 0;
    hr_error error;
    if (hr_parse_range(game, text, (size_t)length, combos, HR_MAX_COMBOS, &count, &error) !=
        HR_OK) {
        return raise_error(&error);
    }
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list != NULL && i < count; i++) {
        if (!append_new(list, Py_BuildValue("Nd", cards_to_text(game, combos[i].cards, 2),
                                            combos[i].weight))) {
            Py_CLEAR(list);
        }
    }
    return list;
}
