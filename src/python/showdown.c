#include "python/binding.h"

#include "rows/read/showdown.h"

#include <math.h>

static bool read_seat(written_showdown *written, PyObject *seat,
                      hr_status (*read)(written_showdown *, const char *, size_t, hr_fault *),
                      problem *bad) {
    const char *text = NULL;
    size_t length = 0;
    return text_of(seat, &text, &length, bad) == HR_OK &&
           (read(written, text, length, &bad->fault) == HR_OK || found_in_text(bad, text) == HR_OK);
}

/* `seat` is from 1, or 0 for an amount that is nobody's. */
static bool read_text_amount(written_showdown *written, PyObject *object, size_t seat,
                             hr_amount *amount, problem *bad) {
    const char *text = NULL;
    size_t length = 0;
    if (text_of(object, &text, &length, bad) == HR_OK &&
        read_amount(written, text, (cell){0, length}, amount, &bad->fault) == HR_OK) {
        return true;
    }
    bad->fault.seat = seat;
    return false;
}

/* _Stakes in _core.pyi. The list is empty, or has an amount for each of the seats. */
static bool read_stakes(written_showdown *written, PyObject *tuple, problem *bad) {
    PyObject *chips = NULL;
    PyObject *antes = NULL;
    PyObject *rake = NULL;
    int odd_chips_first = 0;
    if (!PyArg_ParseTuple(tuple, "O!UUp", &PyList_Type, &chips, &antes, &rake, &odd_chips_first)) {
        return false;
    }
    written->seating.odd_chips = odd_chips_first ? HR_ODD_CHIPS_FIRST : HR_ODD_CHIPS_SPREAD;
    for (size_t seat = 0; seat < written->seating.player_count && seat < (size_t)PyList_Size(chips);
         seat++) {
        written->seats_with_chips |= hr_seat_bit(seat);
        if (!read_text_amount(written, PyList_GetItem(chips, (Py_ssize_t)seat), seat + 1,
                              &written->stakes[seat], bad)) {
            return false;
        }
    }
    return read_text_amount(written, antes, 0, &written->table_amounts[THE_ANTES], bad) &&
           read_text_amount(written, rake, 0, &written->table_amounts[THE_RAKE], bad);
}

static bool read_players(written_showdown *written, PyObject *players, problem *bad) {
    for (Py_ssize_t i = 0; i < PyList_Size(players); i++) {
        if (!read_seat(written, PyList_GetItem(players, i), read_player, bad)) {
            return false;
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

/* Its chips, uncalled bet and payout, as text. */
static PyObject *stake_to_tuple(const showdown_view *view, size_t seat) {
    const written_showdown *settled = view->settled;
    if (settled->seats_with_chips == 0) {
        return PyTuple_Pack(3, Py_None, Py_None, Py_None);
    }
    const spelled_amount payout = spell_chips(settled, view->outcomes[seat].payout);
    return Py_BuildValue("ssz", spell_chips(settled, settled->players[seat].chips).text,
                         spell_chips(settled, view->outcomes[seat].returned).text,
                         settled->is_undecided ? NULL : payout.text);
}

static PyObject *player_to_tuple(const showdown_view *view, size_t seat) {
    const written_showdown *settled = view->settled;
    const hr_player *player = &settled->players[seat];
    hr_hand_words words;
    const bool has_wilds = word_seat(view, seat, HR_SIDE_HIGH, &words) && words.wilds[0] != '\0';
    const spelled_amount expected = settled->has_expected && is_whole(view)
                                        ? spell_expected(settled, seat)
                                        : (spelled_amount){""};
    return Py_BuildValue(
        "NNNdNzNs", cards_to_text(settled->seating.game, player->cards, player->card_count),
        hand_to_tuple(view, seat, HR_SIDE_HIGH), hand_to_tuple(view, seat, HR_SIDE_LOW),
        settled->is_undecided ? NAN : view->outcomes[seat].share, stake_to_tuple(view, seat),
        has_wilds ? words.wilds : NULL, PyBool_FromLong(hr_has_mucked(&settled->seating, seat)),
        expected.text);
}

static PyObject *pot_to_tuple(const showdown_view *view, size_t index) {
    const hr_pot *pot = &view->pots[index];
    return Py_BuildValue("sKKKss", spell_chips(view->settled, pot->chips).text,
                         (unsigned long long)pot->seats, (unsigned long long)pot->winners,
                         (unsigned long long)pot->low_winners, explain_pot(view, index).text,
                         spell_chips(view->settled, pot->rake).text);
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
    PyObject *board = NULL;
    PyObject *stakes = NULL;
    int game_may_change = 0;
    int adds_expected = 0;
    if (!PyArg_ParseTuple(args, "O&pO!UO!p", to_game, &game, &game_may_change, &PyList_Type,
                          &players, &board, &PyTuple_Type, &stakes, &adds_expected)) {
        return NULL;
    }
    start_written(written, game);
    written->seating.may_be_preflop = adds_expected;
    problem bad = {0};
    if (!read_seat(written, board, read_board, &bad) || !read_players(written, players, &bad) ||
        !read_stakes(written, stakes, &bad)) {
        return raise_problem(&bad);
    }
    if (game_may_change) {
        guess_preflop_game(written);
    }
    if (check_written(written, &bad.fault) != HR_OK) {
        return raise_problem(&bad);
    }
    settle_written(written, hr_fastest_kernel());
    if (adds_expected && expect_written(written, hr_fastest_kernel(), NULL, &bad.fault) != HR_OK) {
        return raise_problem(&bad);
    }
    const showdown_view whole = view_whole(written);
    PyObject *boards = list_of(&whole, whole.boards, board_to_tuple);
    return boards == NULL ? NULL
                          : Py_BuildValue("NNN", view_to_tuple(&whole), boards,
                                          PyBool_FromLong(is_paid_too_early(written)));
}

static bool read_numbers(PyObject *list, uint64_t *numbers) {
    for (Py_ssize_t i = 0; i < PyList_Size(list); i++) {
        if (!to_uint64(PyList_GetItem(list, i), &numbers[i])) {
            return false;
        }
    }
    return true;
}

/* The ranks come board after board, with HR_NO_OWN_LOW for a fold, a muck and no low. */
static PyObject *pay_pots(PyObject *args, written_showdown *room) {
    Py_ssize_t seats = 0;
    PyObject *stakes = NULL;
    PyObject *highs = NULL;
    PyObject *lows = NULL;
    PyObject *mucked = NULL;
    if (!PyArg_ParseTuple(args, "nO!O!O!O", &seats, &PyTuple_Type, &stakes, &PyList_Type, &highs,
                          &PyList_Type, &lows, &mucked)) {
        return NULL;
    }
    const size_t count = (size_t)seats;
    hr_pot_options options = {.size = sizeof options};
    options.boards = count > 0 ? (size_t)PyList_Size(highs) / count : 0;
    if (count > HR_MAX_SEATS || options.boards < 1 || options.boards > HR_MAX_BOARDS ||
        (size_t)PyList_Size(highs) != options.boards * count ||
        PyList_Size(lows) != PyList_Size(highs)) {
        return PyErr_Format(PyExc_ValueError,
                            "there must be 1 to %d seats and 1 to %d boards, and low_ranks must "
                            "have the same shape as ranks",
                            HR_MAX_SEATS, HR_MAX_BOARDS);
    }
    uint64_t ranks[2][HR_MAX_BOARDS * HR_MAX_SEATS] = {0};
    if (!read_numbers(highs, ranks[0]) || !read_numbers(lows, ranks[1]) ||
        !to_uint64(mucked, &options.mucked)) {
        return NULL;
    }
    start_written(room, HR_GAME_HIGH);
    room->seating.player_count = count;
    for (size_t seat = 0; seat < count; seat++) {
        room->players[seat] = (hr_player){.folded = ranks[0][seat] == HR_NO_OWN_LOW &&
                                                    (options.mucked >> seat & 1) == 0};
    }
    problem bad = {0};
    if (!read_stakes(room, stakes, &bad) || count_in_chips(room, &bad.fault) != HR_OK) {
        return raise_problem(&bad);
    }
    options.antes = room->seating.antes;
    options.rake = room->seating.rake;
    options.odd_chips = room->seating.odd_chips;
    hr_error error;
    if (hr_pay_pots(room->players, count, ranks[0], ranks[1], &options, room->outcomes, room->pots,
                    &room->pot_count, &error) != HR_OK) {
        return PyErr_Format(PyExc_ValueError, "%s", error.message);
    }
    PyObject *payouts = PyList_New(0);
    for (size_t seat = 0; payouts != NULL && seat < count; seat++) {
        append_new(&payouts,
                   PyUnicode_FromString(spell_chips(room, room->outcomes[seat].payout).text));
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
