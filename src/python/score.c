/* Ranking and comparing a block of rows. */
#include "python/row.h"

#include "lib/eval/verdict.h"

#include <string.h>

static size_t result_bytes(const row_job *job) {
    return job->format.hands == 2 ? 1 : sizeof(hr_rank);
}

PyObject *core_check_job(PyObject *module, PyObject *tuple) {
    (void)module;
    row_job job;
    if (!to_job(tuple, &job)) {
        return NULL;
    }
    if (job.format.hands == 2 && hr_rules_of(job.format.game)->hi_lo) {
        return PyErr_Format(PyExc_ValueError, "%s has no single winner: use handrank.showdown",
                            hr_game_name(job.format.game));
    }
    return Py_NewRef(Py_None);
}

/* Lays the rows out as columns, where both hands can use the one board. */
static size_t compare_rows(const row_job *job, row_shape shape, const hr_card *cards, size_t rows,
                           uint8_t *verdicts) {
    enum { STRETCH = 512 };
    const hr_kernel *kernel = hr_fastest_kernel();
    const size_t width = 2 * shape.hand + shape.board;
    hr_scoring scoring;
    hr_make_scoring(job->format.game, HR_SIDE_HIGH, shape.hand, shape.board, &scoring);
    hr_card storage[HR_MAX_ROW_CARDS][STRETCH];
    hr_columns all = {0};
    hr_columns hands[2] = {0};
    for (size_t i = 0; i < width; i++) {
        all.at[i] = storage[i];
    }
    for (size_t i = 0; i < shape.hand + shape.board; i++) {
        hands[0].at[i] = storage[i < shape.hand ? i : shape.hand + i];
        hands[1].at[i] = storage[shape.hand + i];
    }
    size_t invalid = 0;
    for (size_t done = 0; done < rows; done += STRETCH) {
        const size_t stretch = rows - done < STRETCH ? rows - done : STRETCH;
        hr_rank ranks[2][STRETCH];
        kernel->decode->split_rows(cards + done * width, (rows - done) * width, width, width,
                                   stretch, &all);
        kernel->rank->columns(&scoring, &hands[0], stretch, ranks[0]);
        kernel->rank->columns(&scoring, &hands[1], stretch, ranks[1]);
        for (size_t i = 0; i < stretch; i++) {
            verdicts[done + i] = hr_verdict_of(ranks[0][i], ranks[1][i]);
            invalid += verdicts[done + i] == HR_INVALID;
        }
    }
    return invalid;
}

/* Returns how many verdicts it made invalid. */
static size_t refuse_shared_cards(row_shape shape, const hr_card *cards, size_t rows,
                                  uint8_t *verdicts) {
    size_t refused = 0;
    for (size_t i = 0; i < rows; i++, cards += 2 * shape.hand + shape.board) {
        if (verdicts[i] != HR_INVALID && check_one_deck(cards, shape.hand, NULL) != HR_OK) {
            verdicts[i] = HR_INVALID;
            refused++;
        }
    }
    return refused;
}

static size_t score_cards(const row_job *job, row_shape shape, const hr_card *cards, size_t rows,
                          const hr_card *shared_board, void *out) {
    if (job->format.hands == 2) {
        const size_t invalid = compare_rows(job, shape, cards, rows, out);
        return invalid + (job->format.one_deck ? refuse_shared_cards(shape, cards, rows, out) : 0);
    }
    if (shared_board != NULL) {
        return hr_eval_holdings(job->format.game, cards, shape.hand, rows, shared_board,
                                shape.board, out);
    }
    return (job->side == HR_SIDE_LOW ? hr_eval_low_batch : hr_eval_board_batch)(
        job->format.game, cards, shape.hand, shape.board, rows, out);
}

static PyObject *score_buffers(const row_job *job, const Py_buffer *cards, size_t width,
                               const Py_buffer *board, const Py_buffer *out) {
    const size_t rows = (size_t)out->len / result_bytes(job);
    row_shape shape;
    if (divide_count(&job->format, width + (size_t)board->len, &shape, NULL) != HR_OK) {
        memset(out->buf, job->format.hands == 2 ? HR_INVALID : 0, (size_t)out->len);
        return PyLong_FromSize_t(rows);
    }
    if (rows * width != (size_t)cards->len ||
        (board->len > 0 && (job->format.hands != 1 || shape.hand != width))) {
        return PyErr_Format(PyExc_ValueError, "the buffers do not match");
    }
    PyThreadState *released = PyEval_SaveThread();
    const size_t invalid =
        score_cards(job, shape, cards->buf, rows, board->len > 0 ? board->buf : NULL, out->buf);
    PyEval_RestoreThread(released);
    return PyLong_FromSize_t(invalid);
}

PyObject *core_score_array(PyObject *module, PyObject *args) {
    (void)module;
    row_job job;
    Py_buffer cards;
    Py_ssize_t width = 0;
    Py_buffer board;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "O&y*ny*w*", to_job, &job, &cards, &width, &board, &out)) {
        return NULL;
    }
    PyObject *invalid = score_buffers(&job, &cards, (size_t)width, &board, &out);
    PyBuffer_Release(&cards);
    PyBuffer_Release(&board);
    PyBuffer_Release(&out);
    return invalid;
}

static void store_result(const row_job *job, void *out, size_t index, unsigned result) {
    if (job->format.hands == 2) {
        ((uint8_t *)out)[index] = (uint8_t)result;
    } else {
        ((hr_rank *)out)[index] = (hr_rank)result;
    }
}

static PyObject *score_list(const row_job *job, PyObject *rows, bool in_parts, const Py_buffer *out,
                            bool stop_at_fault) {
    for (size_t i = 0; i < (size_t)out->len / result_bytes(job); i++) {
        PyObject *object = PySequence_GetItem(rows, (Py_ssize_t)i);
        if (object == NULL) {
            return NULL;
        }
        card_row dealt;
        hr_error error;
        unsigned result = 0;
        const bool good = read_row(job, object, in_parts, &dealt, &error) == HR_OK &&
                          score_row(job, dealt.cards, dealt.shape, &result, &error) == HR_OK;
        Py_DECREF(object);
        if (!good && PyErr_Occurred()) {
            return NULL;
        }
        if (!good && stop_at_fault) {
            return Py_BuildValue("nN", (Py_ssize_t)i, error_to_text(&error));
        }
        store_result(job, out->buf, i, good ? result : job->format.hands == 2 ? HR_INVALID : 0);
    }
    return Py_NewRef(Py_None);
}

PyObject *core_score_objects(PyObject *module, PyObject *args) {
    (void)module;
    row_job job;
    PyObject *rows = NULL;
    int in_parts = 0;
    Py_buffer out;
    int stop_at_fault = 0;
    if (!PyArg_ParseTuple(args, "O&Opw*p", to_job, &job, &rows, &in_parts, &out, &stop_at_fault)) {
        return NULL;
    }
    PyObject *fault = score_list(&job, rows, in_parts, &out, stop_at_fault);
    PyBuffer_Release(&out);
    return fault;
}
