#include "python/binding.h"

static PyObject *words_of(hr_game game, hr_rank rank) {
    char description[HR_TEXT_SIZE];
    hr_describe(game, rank, description, sizeof description);
    const char *category =
        rank == HR_NO_LOW ? description : hr_category_name(hr_rank_category(game, rank));
    return Py_BuildValue("Ns", PyUnicode_InternFromString(category), description);
}

PyObject *core_describe_all(PyObject *module, PyObject *name) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    PyObject *list = to_game(name, &game) ? PyList_New(0) : NULL;
    const unsigned last = hr_rank_count(game);
    for (unsigned rank = 0; list != NULL && rank <= last + 1; rank++) {
        append_new(&list, words_of(game, rank <= last ? (hr_rank)rank : HR_NO_LOW));
    }
    return list;
}

PyObject *core_explain(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    hr_rank first = 0;
    hr_rank second = 0;
    if (!PyArg_ParseTuple(args, "O&HH", to_game, &game, &first, &second)) {
        return NULL;
    }
    char reason[HR_TEXT_SIZE];
    hr_explain(game, first, second, reason, sizeof reason);
    return PyUnicode_FromString(reason);
}

PyObject *core_best_cards(PyObject *module, PyObject *args) {
    (void)module;
    row_job job;
    PyObject *hand = NULL;
    int in_parts = 0;
    if (!PyArg_ParseTuple(args, "O&Op", to_job, &job, &hand, &in_parts)) {
        return NULL;
    }
    row dealt;
    problem bad = {0};
    if (read_row(&job.format, hand, in_parts, &dealt, &bad) != HR_OK) {
        return raise_problem(&bad);
    }
    hr_card best[5];
    const size_t count = (job.side == HR_SIDE_LOW ? hr_best_low_cards : hr_best_cards)(
        job.format.game, dealt.cards, dealt.shape.hand, dealt.cards + dealt.shape.hand,
        dealt.shape.board, best);
    return cards_to_text(job.format.game, best, count);
}
