#include "python/binding.h"

#include "rows/read/seats.h"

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
static PyObject *hand_to_tuple(const written_showdown *settled, size_t seat, hr_side side) {
    hr_hand_words words;
    if (!word_seat(settled, seat, side, &words)) {
        return PyTuple_Pack(3, Py_None, Py_None, Py_None);
    }
    return Py_BuildValue("Hss", hr_side_rank(&settled->outcomes[seat], side), words.best,
                         words.description);
}

static PyObject *player_to_tuple(const written_showdown *settled, size_t seat) {
    const hr_player *player = &settled->players[seat];
    const hr_outcome *outcome = &settled->outcomes[seat];
    PyObject *chips = settled->seats_with_chips == 0
                          ? PyTuple_Pack(3, Py_None, Py_None, Py_None)
                          : Py_BuildValue("KKK", (unsigned long long)player->chips,
                                          (unsigned long long)outcome->returned,
                                          (unsigned long long)outcome->payout);
    return Py_BuildValue("NNNdN", cards_to_text(player->cards, player->card_count),
                         hand_to_tuple(settled, seat, HR_SIDE_HIGH),
                         hand_to_tuple(settled, seat, HR_SIDE_LOW), outcome->share, chips);
}

static PyObject *pot_to_tuple(const written_showdown *settled, size_t index) {
    const hr_pot *pot = &settled->pots[index];
    return Py_BuildValue("KKKKs", (unsigned long long)pot->chips, (unsigned long long)pot->seats,
                         (unsigned long long)pot->winners, (unsigned long long)pot->low_winners,
                         explain_pot(settled, pot).text);
}

static PyObject *list_of(const written_showdown *settled, size_t count,
                         PyObject *(*convert)(const written_showdown *, size_t)) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list != NULL && i < count; i++) {
        if (!append_new(list, convert(settled, i))) {
            Py_CLEAR(list);
        }
    }
    return list;
}

PyObject *core_showdown(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    PyObject *players = NULL;
    PyObject *chips = NULL;
    PyObject *board = NULL;
    if (!PyArg_ParseTuple(args, "O&O!O!U", to_game, &game, &PyList_Type, &players, &PyList_Type,
                          &chips, &board)) {
        return NULL;
    }
    written_showdown written;
    start_written(&written, game);
    problem bad = {0};
    if (!read_seat(&written, board, read_board, &bad) ||
        !read_players(&written, players, chips, &bad) ||
        check_written(&written, &bad.fault) != HR_OK) {
        return raise_problem(&bad);
    }
    settle_written(&written, hr_fastest_kernel());
    PyObject *pots = list_of(&written, written.pot_count, pot_to_tuple);
    return pots == NULL
               ? NULL
               : Py_BuildValue("NN", pots,
                               list_of(&written, written.seating.player_count, player_to_tuple));
}
