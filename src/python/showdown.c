#include "python/binding.h"

#include "rows/read/seats.h"

static hr_status read_players(written_table *written, PyObject *players, hr_error *error) {
    hr_status status = HR_OK;
    for (Py_ssize_t i = 0; status == HR_OK && i < PyList_Size(players); i++) {
        const char *text = NULL;
        size_t length = 0;
        status = text_of(PyList_GetItem(players, i), &text, &length, error);
        status = status == HR_OK ? read_player(written, text, length, error) : status;
    }
    return status;
}

/* Its rank, best cards and description. */
static PyObject *hand_to_tuple(const written_table *settled, size_t seat, hr_side side) {
    const hr_rank rank = hr_side_rank(&settled->outcomes[seat], side);
    if (rank == 0 || rank == HR_NO_LOW) {
        return PyTuple_Pack(3, Py_None, Py_None, Py_None);
    }
    const hand_in_words words = describe_seat(settled, seat, side);
    return Py_BuildValue("Hss", rank, words.best, words.description);
}

static PyObject *player_to_tuple(const written_table *settled, size_t seat) {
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

static PyObject *pot_to_tuple(const written_table *settled, size_t index) {
    const hr_pot *pot = &settled->pots[index];
    char reason[HR_REASON_SIZE];
    hr_explain_pot(settled->table.game, settled->outcomes, settled->table.player_count, pot, reason,
                   sizeof reason);
    return Py_BuildValue("KKKKs", (unsigned long long)pot->chips, (unsigned long long)pot->seats,
                         (unsigned long long)pot->winners, (unsigned long long)pot->low_winners,
                         reason);
}

static PyObject *list_of(const written_table *settled, size_t count,
                         PyObject *(*convert)(const written_table *, size_t)) {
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
    const char *board = NULL;
    Py_ssize_t board_length = 0;
    if (!PyArg_ParseTuple(args, "O&O!s#", to_game, &game, &PyList_Type, &players, &board,
                          &board_length)) {
        return NULL;
    }
    written_table written;
    start_written(&written, game);
    hr_error error;
    size_t offset = 0;
    if (read_board(&written, board, (size_t)board_length, &error) != HR_OK ||
        read_players(&written, players, &error) != HR_OK ||
        settle_written(&written, hr_fastest_kernel(), &offset, &error) != HR_OK) {
        return raise_error(&error);
    }
    PyObject *pots = list_of(&written, written.pot_count, pot_to_tuple);
    return pots == NULL
               ? NULL
               : Py_BuildValue("NN", pots,
                               list_of(&written, written.table.player_count, player_to_tuple));
}
