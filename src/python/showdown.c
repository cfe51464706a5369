#include "python/binding.h"

#include "rows/read/showdown.h"

static bool read_seat(written_showdown *written, PyObject *seat,
                      hr_status (*read)(written_showdown *, const char *, size_t, hr_fault *),
                      problem *bad) {
    const char *text = NULL;
    size_t length = 0;
    return text_of(seat, &text, &length, bad) == HR_OK &&
           (read(written, text, length, &bad->fault) == HR_OK || found_in_text(bad, text) == HR_OK);
}

/* `chips` is empty, or as long as `players`. */
static bool read_players(written_showdown *written, PyObject *players, PyObject *chips,
                         problem *bad) {
    for (Py_ssize_t i = 0; i < PyList_Size(players); i++) {
        if (!read_seat(written, PyList_GetItem(players, i), read_player, bad)) {
            return false;
        }
        if (i < PyList_Size(chips)) {
            written->seats_with_chips |= hr_seat_bit((size_t)i);
            if (!to_uint64(PyList_GetItem(chips, i), &written->players[i].chips)) {
                return false;
            }
        }
    }
    return true;
}

/* Its rank, best cards and description. */
static PyObject *hand_to_tuple(const showdown_view *view, size_t seat, hr_side side) {
    hr_hand_words words;
    if (!word_seat(view, seat, side, &words)) {
        return PyTuple_Pack(3, Py_None, Py_None, Py_None);
    }
    return Py_BuildValue("Hss", hr_side_rank(&view->outcomes[seat], side), words.best,
                         words.description);
}

static PyObject *player_to_tuple(const showdown_view *view, size_t seat) {
    const written_showdown *settled = view->settled;
    const hr_player *player = &settled->players[seat];
    const hr_outcome *outcome = &view->outcomes[seat];
    PyObject *chips = settled->seats_with_chips == 0
                          ? PyTuple_Pack(3, Py_None, Py_None, Py_None)
                          : Py_BuildValue("KKK", (unsigned long long)player->chips,
                                          (unsigned long long)outcome->returned,
                                          (unsigned long long)outcome->payout);
    hr_hand_words words;
    const bool has_wilds = word_seat(view, seat, HR_SIDE_HIGH, &words) && words.wilds[0] != '\0';
    return Py_BuildValue(
        "NNNdNz", cards_to_text(settled->seating.game, player->cards, player->card_count),
        hand_to_tuple(view, seat, HR_SIDE_HIGH), hand_to_tuple(view, seat, HR_SIDE_LOW),
        outcome->share, chips, has_wilds ? words.wilds : NULL);
}

static PyObject *pot_to_tuple(const showdown_view *view, size_t index) {
    const hr_pot *pot = &view->pots[index];
    return Py_BuildValue("KKKKs", (unsigned long long)pot->chips, (unsigned long long)pot->seats,
                         (unsigned long long)pot->winners, (unsigned long long)pot->low_winners,
                         explain_pot(view, index).text);
}

static PyObject *list_of(const showdown_view *view, size_t count,
                         PyObject *(*convert)(const showdown_view *, size_t)) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list != NULL && i < count; i++) {
        append_new(&list, convert(view, i));
    }
    return list;
}

static PyObject *view_to_tuple(const showdown_view *view) {
    PyObject *pots = list_of(view, view->settled->pot_count, pot_to_tuple);
    return pots == NULL
               ? NULL
               : Py_BuildValue("NN", pots,
                               list_of(view, view->settled->seating.player_count, player_to_tuple));
}

static PyObject *board_to_tuple(const showdown_view *whole, size_t index) {
    const showdown_view board = view_board(whole->settled, index);
    return view_to_tuple(&board);
}

static PyObject *settle(PyObject *args, written_showdown *written) {
    hr_game game = HR_GAME_HIGH;
    PyObject *players = NULL;
    PyObject *chips = NULL;
    PyObject *board = NULL;
    uint64_t antes = 0;
    if (!PyArg_ParseTuple(args, "O&O!O!UO&", to_game, &game, &PyList_Type, &players, &PyList_Type,
                          &chips, &board, to_uint64, &antes)) {
        return NULL;
    }
    start_written(written, game);
    written->seating.antes = antes;
    problem bad = {0};
    if (!read_seat(written, board, read_board, &bad) ||
        !read_players(written, players, chips, &bad) ||
        check_written(written, &bad.fault) != HR_OK) {
        return raise_problem(&bad);
    }
    settle_written(written, hr_fastest_kernel());
    const showdown_view whole = view_whole(written);
    PyObject *boards = list_of(&whole, whole.boards, board_to_tuple);
    return boards == NULL ? NULL : Py_BuildValue("NN", view_to_tuple(&whole), boards);
}

static bool read_numbers(PyObject *list, uint64_t *numbers) {
    for (Py_ssize_t i = 0; i < PyList_Size(list); i++) {
        if (!to_uint64(PyList_GetItem(list, i), &numbers[i])) {
            return false;
        }
    }
    return true;
}

/* The ranks come board after board, with HR_NO_OWN_LOW for a fold and for no low. */
static PyObject *pay_pots(PyObject *args, written_showdown *room) {
    PyObject *lists[3];
    hr_pot_options options = {.size = sizeof options};
    if (!PyArg_ParseTuple(args, "O!O!O!O&", &PyList_Type, &lists[0], &PyList_Type, &lists[1],
                          &PyList_Type, &lists[2], to_uint64, &options.antes)) {
        return NULL;
    }
    const size_t count = (size_t)PyList_Size(lists[0]);
    options.boards = count > 0 ? (size_t)PyList_Size(lists[1]) / count : 0;
    if (count > HR_MAX_SEATS || options.boards < 1 || options.boards > HR_MAX_BOARDS ||
        (size_t)PyList_Size(lists[1]) != options.boards * count ||
        PyList_Size(lists[2]) != PyList_Size(lists[1])) {
        return PyErr_Format(
            PyExc_ValueError,
            "there must be 1 to %d seats and 1 to %d boards, with as many lows as ranks",
            HR_MAX_SEATS, HR_MAX_BOARDS);
    }
    uint64_t chips[HR_MAX_SEATS] = {0};
    uint64_t ranks[2][HR_MAX_BOARDS * HR_MAX_SEATS] = {0};
    if (!read_numbers(lists[0], chips) || !read_numbers(lists[1], ranks[0]) ||
        !read_numbers(lists[2], ranks[1])) {
        return NULL;
    }
    for (size_t seat = 0; seat < count; seat++) {
        room->players[seat] =
            (hr_player){.chips = chips[seat], .folded = ranks[0][seat] == HR_NO_OWN_LOW};
    }
    hr_error error;
    if (hr_pay_pots(room->players, count, ranks[0], ranks[1], &options, room->outcomes, room->pots,
                    &room->pot_count, &error) != HR_OK) {
        return PyErr_Format(PyExc_ValueError, "%s", error.message);
    }
    PyObject *payouts = PyList_New(0);
    for (size_t seat = 0; payouts != NULL && seat < count; seat++) {
        append_new(&payouts, PyLong_FromUnsignedLongLong(room->outcomes[seat].payout));
    }
    return payouts;
}

/* A showdown is too large for the stack of a small thread. */
static PyObject *call_with_showdown(PyObject *(*call)(PyObject *, written_showdown *),
                                    PyObject *args) {
    written_showdown *written = PyMem_Malloc(sizeof *written);
    PyObject *result = written != NULL ? call(args, written) : PyErr_NoMemory();
    PyMem_Free(written);
    return result;
}

PyObject *core_showdown(PyObject *module, PyObject *args) {
    (void)module;
    return call_with_showdown(settle, args);
}

PyObject *core_pay_pots(PyObject *module, PyObject *args) {
    (void)module;
    return call_with_showdown(pay_pots, args);
}
