/* Compares short text, such as players' names and JSON keys, faster than a call to memcmp. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* The ends are compared first, as that is where names usually differ. */
static inline bool same_bytes(const char *one, const char *other, size_t length) {
    if (length >= 4 && length <= 8) {
        return memcmp(one + length - 4, other + length - 4, 4) == 0 && memcmp(one, other, 4) == 0;
    }
    if (length > 8 && length <= 16) {
        return memcmp(one + length - 8, other + length - 8, 8) == 0 && memcmp(one, other, 8) == 0;
    }
    return length == 0 || memcmp(one, other, length) == 0;
}
