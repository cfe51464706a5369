#include "rows/source/utf16.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 10, REPLACEMENT = 0xFFFD };

static uint32_t unit_at(const uint8_t *bytes, bool is_big_endian) {
    return (uint32_t)bytes[!is_big_endian] << 8 | bytes[is_big_endian];
}

static bool is_surrogate(uint32_t unit, uint32_t first) {
    return unit - first < 1U << SURROGATE_BITS;
}

/* Returns the number of bytes that the character takes, which may be more than are left. */
static size_t read_character(const uint8_t *bytes, size_t left, bool is_big_endian,
                             uint32_t *code) {
    const uint32_t unit = left >= 2 ? unit_at(bytes, is_big_endian) : REPLACEMENT;
    if (!is_surrogate(unit, HIGH_SURROGATE)) {
        *code = is_surrogate(unit, LOW_SURROGATE) ? REPLACEMENT : unit;
        return 2;
    }
    const uint32_t next = left >= 4 ? unit_at(bytes + 2, is_big_endian) : 0;
    if (!is_surrogate(next, LOW_SURROGATE)) {
        *code = REPLACEMENT;
        return left >= 4 ? 2 : 4;
    }
    *code = 0x10000 + ((unit - HIGH_SURROGATE) << SURROGATE_BITS) + (next - LOW_SURROGATE);
    return 4;
}

size_t put_utf8(uint32_t c, char *out) {
    const size_t size = c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, c >>= 6) {
        out[i] = (char)(0x80 | (c & 0x3F));
    }
    out[0] = (char)(size > 1 ? 0xF00U >> size | c : c);
    return size;
}

bool decode_utf16(buffer *from, bool is_big_endian, bool has_ended, buffer *to) {
    const uint8_t *bytes = (const uint8_t *)from->bytes;
    const size_t length = from->length;
    char *end = buffer_reserve(to, 2 * length + 3);
    if (end == NULL) {
        return false;
    }
    size_t done = 0;
    while (done < length) {
        uint32_t code = 0;
        const size_t size = read_character(bytes + done, length - done, is_big_endian, &code);
        if (size > length - done && !has_ended) {
            break;
        }
        end += put_utf8(code, end);
        done += size;
    }
    to->length = (size_t)(end - to->bytes);
    buffer_drop_front(from, done < length ? done : length);
    return true;
}
