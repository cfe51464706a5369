#include "python/row.h"

#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/eval/verdict.h"

#include <string.h>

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

static hr_status read_text(const row_job *job, PyObject *string, card_row *out, hr_error *error) {
    const char *text = NULL;
    size_t length = 0;
    row parsed;
    hr_status status = text_of(string, &text, &length, error);
    status = status == HR_OK ? parse_row(&job->format, text, length, &parsed, error) : status;
    if (status != HR_OK) {
        return status;
    }
    if (parsed.count == 0) {
        return hr_fail(error, HR_ERROR_COUNT, "there are no cards");
    }
    for (size_t i = 0; i < parsed.count; i++) {
        out->cards[i] = parsed.cards[i].spelled.card;
    }
    out->shape = parsed.shape;
    return HR_OK;
}

static hr_status read_parts(const row_job *job, PyObject *parts, size_t part_count, card_row *dealt,
                            hr_error *error) {
    unsigned sizes[3] = {0};
    size_t count = 0;
    for (size_t i = 0; i < part_count; i++) {
        PyObject *part = PySequence_GetItem(parts, (Py_ssize_t)i);
        const size_t before = count;
        const hr_status status =
            part != NULL ? append_cards(part, dealt->cards, HR_DECK, &count, error) : HR_ERROR_CARD;
        Py_XDECREF(part);
        if (status != HR_OK) {
            return status;
        }
        sizes[i] = (unsigned)(count - before);
    }
    if (sizes[0] != sizes[job->format.hands - 1]) {
        return hr_fail(error, HR_ERROR_COUNT, "Black has %u cards, but White has %u", sizes[0],
                       sizes[1]);
    }
    const hr_rules *rules = hr_rules_of(job->format.game);
    dealt->shape = (row_shape){sizes[0], sizes[job->format.hands]};
    return hr_check_sizes(rules, dealt->shape.hand, dealt->shape.board, error);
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

hr_status read_row(const row_job *job, PyObject *object, bool in_parts, card_row *dealt,
                   hr_error *error) {
    if (is_text(object)) {
        return read_text(job, object, dealt, error);
    }
    const size_t parts = in_parts ? (size_t)PySequence_Size(object) : count_parts(job, object);
    if (parts >= job->format.hands && parts <= job->format.hands + 1) {
        return read_parts(job, object, parts, dealt, error);
    }
    size_t count = 0;
    const hr_status status = append_cards(object, dealt->cards, HR_DECK, &count, error);
    return status == HR_OK ? divide_count(&job->format, count, &dealt->shape, error) : status;
}

hr_status check_one_deck(const hr_card *cards, size_t hand, hr_error *error) {
    for (size_t i = 0; i < hand; i++) {
        if (memchr(cards, cards[hand + i], hand) != NULL) {
            return hr_fail(error, HR_ERROR_REPEAT, "%s is in both hands",
                           hr_name_card(cards[hand + i]).text);
        }
    }
    return HR_OK;
}

hr_status score_row(const row_job *job, const hr_card *cards, row_shape shape, unsigned *result,
                    hr_error *error) {
    const hr_card *board = cards + job->format.hands * shape.hand;
    hr_rank ranks[2] = {0};
    for (unsigned i = 0; i < job->format.hands; i++) {
        const hr_card *hand = cards + i * shape.hand;
        ranks[i] = (job->side == HR_SIDE_LOW ? hr_eval_low : hr_eval_board)(
            job->format.game, hand, shape.hand, board, shape.board);
        if (ranks[i] == 0) {
            return hr_check_hand(job->format.game, hand, shape.hand, board, shape.board, error);
        }
    }
    *result = job->format.hands == 1 ? ranks[0] : hr_verdict_of(ranks[0], ranks[1]);
    return job->format.hands == 2 && job->format.one_deck ? check_one_deck(cards, shape.hand, error)
                                                          : HR_OK;
}
