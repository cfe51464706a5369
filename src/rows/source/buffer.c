#include "rows/source/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_reserve(buffer *to, size_t more) {
    if (!to->failed && (to->bytes == NULL || more > to->capacity - to->length)) {
        const size_t capacity = to->length + more + to->capacity / 2 + 64;
        char *bytes = realloc(to->bytes, capacity);
        to->failed = bytes == NULL;
        if (bytes != NULL) {
            to->bytes = bytes;
            to->capacity = capacity;
        }
    }
    return to->failed ? NULL : to->bytes + to->length;
}

void buffer_add_bytes(buffer *to, const void *bytes, size_t length) {
    char *end = buffer_reserve(to, length);
    if (end != NULL && length > 0) {
        memcpy(end, bytes, length);
        to->length += length;
    }
}

void buffer_add(buffer *to, const char *string) {
    buffer_add_bytes(to, string, strlen(string));
}

void buffer_add_number(buffer *to, uint64_t number) {
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    buffer_add_bytes(to, digits + start, sizeof digits - start);
}

void buffer_format(buffer *to, const char *format, ...) {
    for (size_t room = 64; buffer_reserve(to, room) != NULL;) {
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(to->bytes + to->length, room, format, arguments);
        va_end(arguments);
        if ((size_t)length < room) {
            to->length += (size_t)length;
            return;
        }
        to->failed = length < 0;
        room = (size_t)length + 1;
    }
}

void buffer_drop_front(buffer *from, size_t length) {
    if (length > 0) {
        from->length -= length;
        memmove(from->bytes, from->bytes + length, from->length);
    }
}

void buffer_free(buffer *which) {
    free(which->bytes);
    *which = (buffer){0};
}
