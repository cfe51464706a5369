/* What an input's first bytes say it is. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { SIGNATURE_BYTES = 10, TAR_SIGNATURE_BYTES = 265 };

typedef struct {
    size_t mark_length;   /* of the byte order mark */
    const char *encoding; /* "UTF-16LE" or "UTF-16BE"; NULL for UTF-8 */
    bool is_array;
    const char *unpacker; /* the program that reads this kind of compression, or NULL */
    const char *refusal;  /* why this cannot be read and what to do, or NULL */
} signature;

signature signature_of(const char *start, size_t length);
