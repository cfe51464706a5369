/* Ranking or comparing an array of bytes, or Python objects. */
#include "python/binding.h"

#include "lib/eval/verdict.h"
#include "lib/os/memory.h"
#include "rows/compute/scores.h"

#include <stdlib.h>

size_t result_bytes(const row_job *job) {
    return job->format.hands == 2 ? 1 : sizeof(hr_rank);
}

void mark_invalid(const row_job *job, void *results, size_t rows) {
    memset(results, job->format.hands == 2 ? HR_INVALID : 0, rows * result_bytes(job));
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

/* Ranks rows that lie one after another, and returns how many are invalid. */
static size_t rank_cards(const row_job *job, row_shape shape, const hr_card *cards, size_t rows,
                         const hr_card *shared_board, void *out) {
    if (shared_board != NULL) {
        return hr_eval_holdings(job->format.game, cards, shape.hand, rows, shared_board,
                                shape.board, out);
    }
    return (job->side == HR_SIDE_LOW ? hr_eval_low_batch : hr_eval_board_batch)(
        job->format.game, cards, shape.hand, shape.board, rows, out);
}

/* The same for pairs. Returns SIZE_MAX if there is no memory. */
static size_t compare_cards(const row_job *job, row_shape shape, const hr_card *cards, size_t count,
                            uint8_t *verdicts) {
    struct {
        batch_storage storage;
        batch_scores scores;
    } *room = hr_aligned_alloc(_Alignof(batch_storage), sizeof *room);
    if (room == NULL) {
        return SIZE_MAX;
    }
    const hr_kernel *kernel = hr_fastest_kernel();
    const size_t width = cards_in_row(shape);
    batch rows;
    hr_columns columns;
    open_batch(&rows, room->storage.at[0], BATCH_ROWS);
    view_columns(&rows, 0, width, &columns);
    rows.shape = shape;
    size_t invalid = 0;
    for (size_t done = 0; done < count; done += rows.count) {
        rows.count = count - done < BATCH_ROWS ? count - done : BATCH_ROWS;
        kernel->decode->split_rows(cards + done * width, (count - done) * width, width, width,
                                   rows.count, &columns);
        const bool all_valid = score_batch(&job->format, kernel, &rows, &room->scores);
        memcpy(verdicts + done, room->scores.verdicts, rows.count);
        for (size_t i = 0; !all_valid && i < rows.count; i++) {
            verdicts[done + i] |= room->scores.is_bad[i] ? HR_INVALID : 0;
            invalid += room->scores.is_bad[i];
        }
    }
    hr_aligned_free(room);
    return invalid;
}

static void score_row(const row_job *job, row *dealt, void *out) {
    if (job->format.hands == 1) {
        rank_cards(job, dealt->shape, dealt->cards, 1, NULL, out);
        return;
    }
    batch one;
    open_single_row(&one, dealt->cards, dealt->shape);
    hr_rank ranks[2];
    for (size_t seat = 0; seat < 2; seat++) {
        ranks[seat] =
            rank_seat(job->format.game, job->side, hr_fastest_kernel()->rank, &one, seat, 0);
    }
    hr_judge_pairs(ranks, ranks + 1, 1, 1, true, out);
}

static PyObject *score_buffers(const row_job *job, const Py_buffer *cards, size_t width,
                               const Py_buffer *board, const Py_buffer *out) {
    const size_t rows = (size_t)out->len / result_bytes(job);
    row_shape shape;
    if (!count_divides(&job->format, width + (size_t)board->len, &shape)) {
        mark_invalid(job, out->buf, rows);
        return PyLong_FromSize_t(rows);
    }
    if (rows * width != (size_t)cards->len ||
        (board->len > 0 && (job->format.hands != 1 || shape.hand != width))) {
        return raise_size_mismatch();
    }
    PyThreadState *released = PyEval_SaveThread();
    const size_t invalid = job->format.hands == 2
                               ? compare_cards(job, shape, cards->buf, rows, out->buf)
                               : rank_cards(job, shape, cards->buf, rows,
                                            board->len > 0 ? board->buf : NULL, out->buf);
    PyEval_RestoreThread(released);
    return invalid == SIZE_MAX ? PyErr_NoMemory() : PyLong_FromSize_t(invalid);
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

static PyObject *score_each(const row_job *job, PyObject *rows, bool in_parts, const Py_buffer *out,
                            bool stop_at_fault) {
    for (size_t i = 0; i < (size_t)out->len / result_bytes(job); i++) {
        PyObject *object = PyIter_Next(rows);
        if (object == NULL) {
            return PyErr_Occurred() ? NULL
                                    : PyErr_Format(PyExc_ValueError,
                                                   "the input has fewer rows than its length says");
        }
        row dealt;
        problem bad;
        bad.column = 0;
        const bool good = read_row(&job->format, object, in_parts, &dealt, &bad) == HR_OK;
        Py_DECREF(object);
        if (!good && PyErr_Occurred()) {
            return NULL;
        }
        if (!good && stop_at_fault) {
            return Py_BuildValue("nN", (Py_ssize_t)i, problem_to_text(&bad));
        }
        char *result = (char *)out->buf + i * result_bytes(job);
        if (good) {
            score_row(job, &dealt, result);
        } else {
            mark_invalid(job, result, 1);
        }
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
    PyObject *iterator = PyObject_GetIter(rows);
    PyObject *fault =
        iterator != NULL ? score_each(&job, iterator, in_parts, &out, stop_at_fault) : NULL;
    Py_XDECREF(iterator);
    PyBuffer_Release(&out);
    return fault;
}
