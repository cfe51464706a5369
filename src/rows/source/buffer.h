/* Bytes that grow. After a failed allocation `failed` stays set and additions are dropped, so a
 * writer need check only once, at the end. */
#pragma once

#include "lib/core/text.h"

typedef struct {
    char *bytes;
    size_t length, capacity;
    bool failed;
} buffer;

/* Room for `more` bytes after the end, or NULL. The caller adds what it uses to `length`. */
char *buffer_reserve(buffer *to, size_t more);
void buffer_add_bytes(buffer *to, const void *bytes, size_t length);
void buffer_add(buffer *to, const char *string);
void buffer_add_number(buffer *to, uint64_t number);
void buffer_format(buffer *to, const char *format, ...) HR_PRINTF(2);
void buffer_drop_front(buffer *from, size_t length);
void buffer_free(buffer *which);
