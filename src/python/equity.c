#include "python/binding.h"

#include "lib/core/cards.h"
#include "lib/equity/equity.h"
#include "lib/equity/range.h"

#include <math.h>
#include <stdlib.h>

/* What the equity calls share. The library runs without the GIL, and takes it to look for
 * signals, so that Ctrl-C ends a long call. */
typedef struct {
    hr_equity_options options;
    PyThreadState *released;
    hr_error error;
} request;

static void start_call(request *call) {
    call->released = PyEval_SaveThread();
}

/* False, with an exception set, after a failure or a signal. */
static bool end_call(request *call, hr_status status) {
    PyEval_RestoreThread(call->released);
    if (status != HR_OK && !PyErr_Occurred()) {
        raise_error(&call->error);
    }
    return !PyErr_Occurred();
}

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

typedef struct {
    const char *at[HR_MAX_EQUITY_PLAYERS]; /* in the tuple's strings */
    size_t count;
} player_texts;

static int to_players(PyObject *tuple, void *address) {
    player_texts *players = address;
    const Py_ssize_t count = PyTuple_Size(tuple);
    if (count > HR_MAX_EQUITY_PLAYERS) {
        PyErr_Format(PyExc_ValueError, "equity takes at most %d players", HR_MAX_EQUITY_PLAYERS);
        return 0;
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        if (!PyArg_Parse(PyTuple_GetItem(tuple, i), "s", &players->at[i])) {
            return 0;
        }
    }
    players->count = (size_t)count;
    return count >= 0;
}

static PyObject *categories_to_list(const double *chances) {
    PyObject *list = PyList_New(0);
    for (unsigned i = 0; list != NULL && i < HR_CATEGORY_COUNT; i++) {
        append_new(&list, Py_BuildValue("sd", hr_category_name((hr_category)i), chances[i]));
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

static const char *name_method(hr_method method) {
    return method == HR_METHOD_EXACT ? "exact" : "sampled";
}

static PyObject *result_to_tuple(const hr_equity_result *result, size_t players,
                                 const hr_categories *categories) {
    PyObject *shares = PyList_New(0);
    for (size_t i = 0; shares != NULL && i < players; i++) {
        const double *chances = categories != NULL ? categories->of[i] : NULL;
        append_new(&shares, player_to_tuple(&result->players[i], chances));
    }
    return Py_BuildValue("sKN", name_method(result->method), (unsigned long long)result->deals,
                         shares);
}

/* Highest card first; empty if the outs are NULL. */
static PyObject *outs_to_list(hr_game game, const hr_outs *outs, size_t players) {
    PyObject *list = PyList_New(0);
    for (hr_card card = HR_DECK; list != NULL && outs != NULL && card-- > 0;) {
        if (outs->after[card].deals > 0) {
            append_new(&list, Py_BuildValue("NN", cards_to_text(game, &card, 1),
                                            result_to_tuple(&outs->after[card], players, NULL)));
        }
    }
    return list;
}

PyObject *core_equity(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    request call;
    player_texts players;
    int wants_outs = 0;
    int wants_categories = 0;
    if (!PyArg_ParseTuple(args, "O&O&O&pp", to_game, &game, to_players, &players, to_request, &call,
                          &wants_outs, &wants_categories)) {
        return NULL;
    }
    hr_categories categories = {0};
    const hr_extras extras = {wants_categories ? &categories : NULL,
                              wants_outs ? PyMem_Malloc(sizeof(hr_outs)) : NULL};
    if (wants_outs && extras.outs == NULL) {
        return PyErr_NoMemory();
    }
    hr_equity_result result;
    start_call(&call);
    const hr_status status = hr_equity_with(hr_fastest_kernel(), game, players.at, players.count,
                                            &call.options, extras, &result, &call.error);
    PyObject *answer =
        end_call(&call, status)
            ? Py_BuildValue("NN", result_to_tuple(&result, players.count, extras.categories),
                            outs_to_list(game, extras.outs, players.count))
            : NULL;
    PyMem_Free(extras.outs);
    return answer;
}

PyObject *core_holdings(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    request call;
    player_texts players;
    if (!PyArg_ParseTuple(args, "O&O&O&", to_game, &game, to_players, &players, to_request,
                          &call)) {
        return NULL;
    }
    hr_holding_answers answers;
    start_call(&call);
    const hr_status status = hr_answer_by_holding(
        hr_fastest_kernel(), game, players.at, players.count, &call.options, &answers, &call.error);
    PyObject *list = end_call(&call, status) ? PyList_New(0) : NULL;
    for (size_t i = 0; list != NULL && i < answers.count; i++) {
        const hr_holding_answer *each = &answers.at[i];
        if (!isnan(each->equity)) {
            append_new(&list, Py_BuildValue("Isddd", each->seat + 1,
                                            hr_name_holding(each->held.cards).text,
                                            each->held.weight, each->equity, each->frequency));
        }
    }
    free(answers.at);
    return list;
}

/* `out` has the equities, and then the frequencies. */
PyObject *core_holding_equities(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HOLDEM;
    Py_buffer weights;
    request call;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "O&y*O&w*", to_game, &game, &weights, to_request, &call, &out)) {
        return NULL;
    }
    const size_t players = (size_t)weights.len / (HR_MAX_COMBOS * sizeof(double));
    double *equities = out.buf;
    hr_method method = HR_METHOD_EXACT;
    if (out.len != 2 * weights.len) {
        raise_size_mismatch();
    } else {
        start_call(&call);
        end_call(&call,
                 hr_holding_equities(game, weights.buf, players, &call.options, equities,
                                     equities + players * HR_MAX_COMBOS, &method, &call.error));
    }
    PyBuffer_Release(&weights);
    PyBuffer_Release(&out);
    return PyErr_Occurred() ? NULL : PyUnicode_FromString(name_method(method));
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
    if (rows * shape.hands * sizeof(double) != (size_t)out.len) {
        raise_size_mismatch();
    } else {
        start_call(&call);
        end_call(&call, hr_equity_batch(game, cards.buf, shape.hands, shape.hand, shape.board, rows,
                                        &call.options, out.buf, &call.error));
    }
    PyBuffer_Release(&cards);
    PyBuffer_Release(&out);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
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
    start_call(&call);
    PyObject *bytes = end_call(&call, hr_equity_matrix(game, &call.options, equities, &call.error))
                          ? PyByteArray_FromStringAndSize((const char *)equities, (Py_ssize_t)size)
                          : NULL;
    PyMem_Free(equities);
    return bytes;
}
