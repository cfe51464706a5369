#include "rows/source/buffer.h"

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

void buffer_add_json_string(buffer *to, const char *string) {
    const size_t length = strlen(string);
    size_t copied = 0;
    buffer_add(to, "\"");
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t c = 0;
        size = hr_utf8_decode(string + at, length - at, &c);
        if (c < 0x20 || c == '"' || c == '\\' || (c >= 0x7F && c < 0xA0) || c == HR_NOT_UTF8) {
            char escape[16];
            (void)snprintf(escape, sizeof escape, "\\u%04x", c == HR_NOT_UTF8 ? 0xFFFDU : c);
            buffer_add_bytes(to, string + copied, at - copied);
            buffer_add(to, escape);
            copied = at + size;
        }
    }
    buffer_add(to, string + copied);
    buffer_add(to, "\"");
}

void buffer_add_csv_field(buffer *to, const char *string) {
    if (strpbrk(string, ",;\"\t\r\n") == NULL) {
        buffer_add(to, string);
        return;
    }
    buffer_add(to, "\"");
    for (const char *quote; (quote = strchr(string, '"')) != NULL; string = quote + 1) {
        buffer_add_bytes(to, string, (size_t)(quote - string));
        buffer_add(to, "\"\"");
    }
    buffer_add(to, string);
    buffer_add(to, "\"");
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
