/* What an annotation reads and adds. It lasts from one chunk of a table to the next. */
#pragma once

#include "python/binding.h"
#include "rows/write/fractions.h"

enum { BEST_BYTES = 10 };

typedef struct {
    text_layout layout; /* of a line that has a label and then the chosen cells */
    column_list given;
    addition_list wanted;
    added_columns added;
    hr_solver *solver; /* NULL unless a fraction is wanted */
    bool marks;
    first_shape first;
    unsigned hand; /* the size that batches take: the last that was read with care */
} annotator;

/* A converter for "O&". */
int to_annotator(PyObject *capsule, void *address);

/* Of one row's value. Errors take none, as they come apart from the rest. */
size_t value_bytes(const added_column *which);
