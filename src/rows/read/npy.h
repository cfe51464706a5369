/* NumPy's .npy format: versions 1 to 3, two-dimensional arrays of integers. */
#pragma once

#include "rows/source/source.h"

typedef struct {
    uint64_t data_start, rows, columns;
    size_t item_bytes;
    bool is_signed, big_endian, fortran_order;
} npy_header;

/* Reads the header, and takes it off the input. For a file, checks that its size is
 * what the header says. */
bool read_npy_header(source *input, npy_header *header, failure *why);

/* Always this long, so that it can be rewritten once the number of rows is known. */
enum { NPY_HEADER_BYTES = 128 };

/* For unsigned little-endian items. With 0 columns the array has one dimension. */
void format_npy_header(size_t item_bytes, uint64_t rows, size_t columns,
                       char header[NPY_HEADER_BYTES]);
