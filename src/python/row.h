/* One row of cards, read from whatever Python object stands for it. */
#ifndef HANDRANK_PYTHON_ROW_H
#define HANDRANK_PYTHON_ROW_H

#include "python/binding.h"

#include "rows/read/row.h"

/* Job in _options.py. */
typedef struct {
    row_format format;
    hr_side side;
} row_job;

/* The hands, then the board. */
typedef struct {
    hr_card cards[HR_DECK];
    row_shape shape;
} card_row;

/* A converter for "O&". Refuses a job that its game cannot do. */
int to_job(PyObject *tuple, void *address);

/* Reads a line of text or a sequence of cards; with `in_parts`, a sequence of the hands and then
 * any board. The sizes are checked, the cards not yet. */
hr_status read_row(const row_job *job, PyObject *object, bool in_parts, card_row *dealt,
                   hr_error *error);

/* Fails if the two hands at `cards` have a card in common. */
hr_status check_one_deck(const hr_card *cards, size_t hand, hr_error *error);

/* The row's rank or verdict, or what is wrong with its cards. */
hr_status score_row(const row_job *job, const hr_card *cards, row_shape shape, unsigned *result,
                    hr_error *error);

#endif
