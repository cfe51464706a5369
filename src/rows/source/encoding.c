#include "rows/source/encoding.h"

#include <string.h>

#define MAGIC(bytes) bytes, sizeof(bytes) - 1
#define REFUSE(why)                                                                                \
    { ENCODING_UTF8, 0, why }
#define UNPACK(kind, tool)                                                                         \
    REFUSE("this is " kind " file; unpack it first, as in '" tool " FILE | handrank ...'")

static const struct {
    const char *magic;
    size_t length;
    sniffed found;
} known[] = {
    {MAGIC("\xEF\xBB\xBF"), {ENCODING_UTF8, 3, NULL}},
    {MAGIC("\xFF\xFE\0\0"), REFUSE("this is UTF-32 text; save it as UTF-8")},
    {MAGIC("\0\0\xFE\xFF"), REFUSE("this is UTF-32 text; save it as UTF-8")},
    {MAGIC("\xFF\xFE"), {ENCODING_UTF16_LE, 2, NULL}},
    {MAGIC("\xFE\xFF"), {ENCODING_UTF16_BE, 2, NULL}},
    {MAGIC("\x93NUMPY"), {ENCODING_NPY, 0, NULL}},
    {MAGIC("\x1F\x8B"), UNPACK("a gzip", "zcat")},
    {MAGIC("BZh9"), UNPACK("a bzip2", "bzcat")},
    {MAGIC("\xFD\x37zXZ"), UNPACK("an xz", "xzcat")},
    {MAGIC("\x28\xB5\x2F\xFD"), UNPACK("a zstd", "zstdcat")},
    {MAGIC("PK\x03\x04"), REFUSE("this is a zip file, or an xlsx workbook or .npz, which are zip "
                                 "files; unzip it, or save the sheet as CSV")},
    {MAGIC("PK\x05\x06"), REFUSE("this is an empty zip file")},
    {MAGIC("\xD0\xCF\x11\xE0"), REFUSE("this is an xls workbook; save the sheet as CSV")},
    {MAGIC("PAR1\x15"), REFUSE("this is a Parquet file; save it as CSV or .npy")},
};

sniffed sniff_encoding(const char *start, size_t length) {
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        if (length >= known[i].length && memcmp(start, known[i].magic, known[i].length) == 0) {
            return known[i].found;
        }
    }
    if (length >= 4 && !start[0] != !start[1] && !start[0] == !start[2] && !start[1] == !start[3]) {
        return (sniffed)REFUSE(
            "this looks like UTF-16 without a byte order mark; save it as UTF-8");
    }
    return (sniffed){ENCODING_UTF8, 0, NULL};
}

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATES = 0x400, REPLACEMENT = 0xFFFD };

static uint32_t unit_at(encoding kind, const char *bytes) {
    const size_t high = kind == ENCODING_UTF16_LE;
    return (uint32_t)(uint8_t)bytes[high] << 8 | (uint8_t)bytes[1 - high];
}

static size_t encode_utf8(uint32_t c, char *out) {
    if (c < 0x80) {
        out[0] = (char)c;
        return 1;
    }
    const size_t size = c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, c >>= 6) {
        out[i] = (char)(0x80 | (c & 0x3F));
    }
    out[0] = (char)(0xF00U >> size | c);
    return size;
}

size_t convert_utf16(encoding kind, const char *bytes, size_t length, bool is_end, buffer *utf8) {
    char *out = buffer_reserve(utf8, length / 2 * 3 + 3);
    size_t at = 0;
    while (out != NULL && at < length) {
        uint32_t c = length - at >= 2 ? unit_at(kind, bytes + at) : HIGH_SURROGATE;
        const bool wants_more = c - HIGH_SURROGATE < SURROGATES;
        if (wants_more && length - at < 4 && !is_end) {
            break;
        }
        const uint32_t next = wants_more && length - at >= 4 ? unit_at(kind, bytes + at + 2) : 0;
        if (next - LOW_SURROGATE < SURROGATES) {
            c = 0x10000 + (c - HIGH_SURROGATE) * SURROGATES + (next - LOW_SURROGATE);
            at += 2;
        } else if (c - HIGH_SURROGATE < 2 * SURROGATES) {
            c = REPLACEMENT;
        }
        at += 2;
        const size_t size = encode_utf8(c, out);
        out += size;
        utf8->length += size;
    }
    return at < length ? at : length;
}
