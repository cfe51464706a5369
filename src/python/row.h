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

/* A converter for "O&". Refuses a job that its game cannot do. */
int to_job(PyObject *tuple, void *address);

/* Reads and checks a line of text or a sequence of cards; with `in_parts`, a sequence of the hands
 * and then any board. Fills in the row's cards and shape. */
hr_status read_row(const row_job *job, PyObject *object, bool in_parts, row *dealt, problem *bad);

#endif
