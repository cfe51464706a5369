/* A table in memory, with its plan and the columns that are added to it. It lasts from one block of
 * rows to the next. */
#pragma once

#include "python/binding.h"
#include "rows/compute/added.h"

typedef struct {
    survey found; /* has the plan */
    first_shape first;
    arrow_rows block;
    column_list given;
    column_request request;
    added_columns added;
    row_job job;
    unsigned threads;    /* for slow rows */
    PyObject *arguments; /* hold the format's texts */
} memory_table;

/* A converter for "O&". */
int to_table(PyObject *capsule, void *address);

/* Reads a tuple with a Slice for each of the plan's chosen columns, and for any column of
 * opponents. */
bool read_block(PyObject *slices, size_t rows, const read_plan *plan, arrow_rows *block);
