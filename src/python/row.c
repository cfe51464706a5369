/* One row of cards, read from whatever Python object stands for it. */
#include "python/binding.h"

#include "lib/core/cards.h"

int to_job(PyObject *tuple, void *address) {
    row_job *job = address;
    row_format *format = &job->format;
    *format = (row_format){0};
    int board_size = 0;
    int low = 0;
    int one_deck = 0;
    if (!PyArg_ParseTuple(tuple, "O&IIipp", to_game, &format->game, &format->hands,
                          &format->hand_size, &board_size, &low, &one_deck)) {
        return 0;
    }
    format->board_size_given = board_size >= 0;
    format->board_size = board_size >= 0 ? (unsigned)board_size : 0;
    format->one_deck = one_deck;
    job->side = low ? HR_SIDE_LOW : HR_SIDE_HIGH;
    const hr_rules *rules = hr_rules_of(format->game);
    if (format->hands != 1 && format->hands != 2) {
        PyErr_SetString(PyExc_ValueError, "a row holds one hand or two");
    } else if (low && !rules->hi_lo) {
        PyErr_Format(PyExc_ValueError, "low=True needs a hi-lo game, not %s", rules->name);
    }
    return !PyErr_Occurred();
}

static hr_status read_text(const row_job *job, PyObject *string, row *out, problem *bad) {
    const char *text = NULL;
    size_t length = 0;
    if (text_of(string, &text, &length, bad) != HR_OK) {
        return bad->fault.status;
    }
    if (parse_row(&job->format, text, length, out, &bad->fault) != HR_OK) {
        return found_in_text(bad, text);
    }
    return out->count > 0 ? HR_OK : hr_refuse(&bad->fault, HR_ERROR_COUNT, 0, "there are no cards");
}

/* A board, which such a game does not take, is refused later. */
static void pad_shorter_hand(unsigned sizes[2], hr_card *cards) {
    const unsigned shorter = sizes[1] < sizes[0];
    const unsigned hand = sizes[1 - shorter];
    if (sizes[shorter] > 0) {
        memmove(cards + hand, cards + sizes[0], sizes[1]);
        memset(cards + (size_t)shorter * hand + sizes[shorter], HR_NO_CARD, hand - sizes[shorter]);
        sizes[shorter] = hand;
    }
}

static hr_status read_parts(const row_job *job, PyObject *parts, size_t part_count, row *dealt,
                            problem *bad) {
    unsigned sizes[3] = {0};
    size_t count = 0;
    for (size_t i = 0; i < part_count; i++) {
        PyObject *part = PySequence_GetItem(parts, (Py_ssize_t)i);
        const size_t before = count;
        const hr_status status =
            part != NULL ? append_cards(job->format.game, part, dealt->cards, HR_DECK, &count, bad)
                         : HR_ERROR_CARD;
        Py_XDECREF(part);
        if (status != HR_OK) {
            return status;
        }
        sizes[i] = (unsigned)(count - before);
    }
    if (job->format.hands == 2 && may_be_uneven(&job->format)) {
        pad_shorter_hand(sizes, dealt->cards);
    }
    if (sizes[0] != sizes[job->format.hands - 1]) {
        return hr_refuse(&bad->fault, HR_ERROR_COUNT, 0, "Black has %u cards, but White has %u",
                         sizes[0], sizes[1]);
    }
    const hr_rules *rules = hr_rules_of(job->format.game);
    dealt->shape = (row_shape){job->format.hands, sizes[0], sizes[job->format.hands]};
    return hr_check_sizes(rules, dealt->shape.hand, dealt->shape.board, &bad->fault);
}

/* No hand has as few cards as a row has parts, so ["AsKs", "2c3d4h"] is a hand and its board. */
static size_t count_parts(const row_job *job, PyObject *object) {
    const bool has_parts =
        job->format.hands == 2 || hr_rules_of(job->format.game)->with_board.most != 0;
    if (!has_parts || !(PyList_Check(object) || PyTuple_Check(object))) {
        return 0;
    }
    const size_t count = (size_t)PySequence_Size(object);
    if (count < 2 || count > job->format.hands + 1) {
        return 0;
    }
    PyObject *first = PySequence_GetItem(object, 0);
    const bool is_cards = first != NULL && PySequence_Check(first);
    Py_XDECREF(first);
    return is_cards ? count : 0;
}

hr_status read_row(const row_job *job, PyObject *object, bool in_parts, row *dealt, problem *bad) {
    if (is_text(object)) {
        return read_text(job, object, dealt, bad);
    }
    const size_t parts = in_parts ? (size_t)PySequence_Size(object) : count_parts(job, object);
    size_t count = 0;
    hr_status status = HR_OK;
    if (parts >= job->format.hands && parts <= job->format.hands + 1) {
        status = read_parts(job, object, parts, dealt, bad);
    } else if ((status = append_cards(job->format.game, object, dealt->cards, HR_DECK, &count,
                                      bad)) == HR_OK) {
        status = divide_count(&job->format, count, &dealt->shape, &bad->fault);
    }
    return status == HR_OK ? check_deal(&job->format, dealt->cards, dealt->shape, &bad->fault)
                           : status;
}
