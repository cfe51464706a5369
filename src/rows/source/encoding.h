/* What an input's first bytes say it is, and UTF-16 as UTF-8. */
#ifndef HANDRANK_ROWS_SOURCE_ENCODING_H
#define HANDRANK_ROWS_SOURCE_ENCODING_H

#include "rows/source/buffer.h"

typedef enum { ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE, ENCODING_NPY } encoding;

enum { SNIFF_BYTES = 8 };

typedef struct {
    encoding kind;
    size_t mark_length;  /* of the byte order mark */
    const char *refusal; /* why this cannot be read and what to do, or NULL */
} sniffed;

sniffed sniff_encoding(const char *start, size_t length);

/* Appends the text as UTF-8 and returns the bytes it took. Unless this is the end, it leaves an
 * unfinished character for the next call. Broken text becomes U+FFFD, which is no card. */
size_t convert_utf16(encoding kind, const char *bytes, size_t length, bool is_end, buffer *utf8);

#endif
