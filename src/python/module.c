#include "python/binding.h"

#include "lib/os/threads.h"

PyDoc_STRVAR(
    rank_help,
    "rank($module, /, hands, game=None, *, board=None, low=False, hand_size=None, "
    "board_size=None, on_error='stop', out=None, pad=None, na=(), dry_run=False)\n--\n\n"
    "Rank one hand, giving an int, or many hands, giving a uint16 array. 1 is the best hand.\n\n"
    "One hand is text such as 'As Ks Qs Js Ts', or a sequence of card numbers or single cards.\n"
    "Many hands are a list, a column, a table, or an integer array of shape (n, cards).\n"
    "Contiguous uint8 arrays and Arrow columns are ranked without copying and without the GIL.\n\n"
    "- `game` is one of GAMES. The default is 'high', or 'holdem' if `board` is given.\n"
    "- `board` is one board for all hands, or one for each. Without it, a row's last cards are\n"
    "  the board, and `hand_size` or `board_size` says where to split it.\n"
    "- `low=True` gives the low rank in a hi-lo game, or NO_LOW if the hand has no low.\n"
    "- A bad hand raises a ValueError that names its row. With on_error='mark' its rank is 0.\n"
    "- `out` is a uint16 array to fill and return, instead of a new one.\n"
    "- `pad` is a number that means 'no card', such as -1, so that rows may differ in size.\n"
    "- `na` lists strings that mean an empty cell in a table, such as a river that was not dealt.\n"
    "  Null and '-' then count as empty too. Without `na`, they make the row invalid.\n"
    "- `dry_run=True` ranks nothing, and returns a dict that says how a table would be read.");

static PyMethodDef functions[] = {
    {"rank", (PyCFunction)(void (*)(void))core_rank, METH_FASTCALL | METH_KEYWORDS, rank_help},
    {"check_job", core_check_job, METH_O, NULL},
    {"score_array", core_score_array, METH_VARARGS, NULL},
    {"score_objects", core_score_objects, METH_VARARGS, NULL},
    {"score_file", core_score_file, METH_VARARGS, NULL},
    {"best_cards", core_best_cards, METH_VARARGS, NULL},
    {"parse_cards", core_parse_cards, METH_VARARGS, NULL},
    {"format_cards", core_format_cards, METH_VARARGS, NULL},
    {"deal_width", core_deal_width, METH_O, NULL},
    {"deal", core_deal, METH_VARARGS, NULL},
    {"describe_all", core_describe_all, METH_O, NULL},
    {"explain", core_explain, METH_VARARGS, NULL},
    {"showdown", core_showdown, METH_VARARGS, NULL},
    {"pay_pots", core_pay_pots, METH_VARARGS, NULL},
    {"equity", core_equity, METH_VARARGS, NULL},
    {"equity_matrix", core_equity_matrix, METH_VARARGS, NULL},
    {"parse_range", core_parse_range, METH_VARARGS, NULL},
    {"open_history", core_open_history, METH_VARARGS, NULL},
    {"read_history", core_read_history, METH_VARARGS, NULL},
    {"history_stream", core_history_stream, METH_VARARGS, NULL},
    {"range_labels", core_range_labels, METH_VARARGS, NULL},
    {"notes_on_player", core_notes_on_player, METH_VARARGS, NULL},
    {"read_range_file", core_read_range_file, METH_O, NULL},
    {"pull_stream", core_pull_stream, METH_VARARGS, NULL},
    {"column_names", core_column_names, METH_O, NULL},
    {"chunk_of_arrow", core_chunk_of_arrow, METH_VARARGS, NULL},
    {"chunk_of_buffers", core_chunk_of_buffers, METH_VARARGS, NULL},
    {"lay_out_objects", core_lay_out_objects, METH_VARARGS, NULL},
    {"cell_at", core_cell_at, METH_O, NULL},
    {"score_columns", core_score_columns, METH_VARARGS, NULL},
    {"set_pad", core_set_pad, METH_VARARGS, NULL},
    {"role_of", core_role_of, METH_VARARGS, NULL},
    {"deck_end", core_deck_end, METH_O, NULL},
    {"takes_board", core_takes_board, METH_O, NULL},
    {"open_table", core_open_table, METH_VARARGS, NULL},
    {"tally", core_tally, METH_VARARGS, NULL},
    {"find_first_row", core_find_first_row, METH_VARARGS, NULL},
    {"add_columns", core_add_columns, METH_VARARGS, NULL},
    {"list_words", core_list_words, METH_VARARGS, NULL},
    {"list_facts", core_list_facts, METH_VARARGS, NULL},
    {"annotate", core_annotate, METH_VARARGS, NULL},
    {"verify", core_verify, METH_VARARGS, NULL},
    {"winners", core_winners, METH_VARARGS, NULL},
    {"equities", core_equities, METH_VARARGS, NULL},
    {"holdings", core_holdings, METH_VARARGS, NULL},
    {"holding_equities", core_holding_equities, METH_VARARGS, NULL},
    {"holding_strengths", core_holding_strengths, METH_VARARGS, NULL},
    {"create_board", core_create_board, METH_VARARGS, NULL},
    {"board_values", core_board_values, METH_VARARGS, NULL},
    {"index", core_index, METH_VARARGS, NULL},
    {"unindex", core_unindex, METH_VARARGS, NULL},
    {"index_count", core_index_count, METH_O, NULL},
    {"canonical_boards", core_canonical_boards, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static const char *game_name_at(size_t index) {
    return hr_game_name((hr_game)index);
}

/* Adds a tuple of the names up to the first NULL. */
static bool add_names(PyObject *module, const char *key, const char *(*name_at)(size_t)) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list != NULL && name_at(i) != NULL; i++) {
        append_new(&list, PyUnicode_FromString(name_at(i)));
    }
    PyObject *tuple = list != NULL ? PyList_AsTuple(list) : NULL;
    const bool done = tuple != NULL && PyModule_AddObjectRef(module, key, tuple) == 0;
    Py_XDECREF(tuple);
    Py_XDECREF(list);
    return done;
}

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "handrank._core",
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__core(void);
PyMODINIT_FUNC PyInit__core(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module != NULL && (PyModule_AddStringConstant(module, "VERSION", hr_version()) != 0 ||
                           PyModule_AddStringConstant(module, "KERNEL", hr_kernel_name()) != 0 ||
                           PyModule_AddIntConstant(module, "NO_LOW", HR_NO_LOW) != 0 ||
                           PyModule_AddIntConstant(module, "MAX_THREADS", HR_MAX_THREADS) != 0 ||
                           PyModule_AddIntMacro(module, MAX_HANDS) != 0 ||
                           PyModule_AddIntMacro(module, THE_BOARD) != 0 ||
                           PyModule_AddIntMacro(module, ANY_CARDS) != 0 ||
                           PyModule_AddIntMacro(module, ROLE_ID) != 0 ||
                           PyModule_AddIntMacro(module, ROLE_BLACK) != 0 ||
                           PyModule_AddIntMacro(module, ROLE_BOARD) != 0 ||
                           PyModule_AddIntMacro(module, SAMPLE_ROWS) != 0 ||
                           PyModule_AddIntMacro(module, MOST_ARROW_ROWS) != 0 ||
                           !add_names(module, "GAMES", game_name_at) ||
                           !add_names(module, "STARTING_HANDS", hr_starting_hand_name))) {
        Py_CLEAR(module);
    }
    return module;
}
