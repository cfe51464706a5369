#include "rows/source/signatures.h"

#include <string.h>

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

static const struct {
    const char *magic;
    size_t length;
    signature found;
} known[] = {
    {MAGIC("\xEF\xBB\xBF"), {.mark_length = 3}},
    {MAGIC("\xFF\xFE\0\0"), {.refusal = "this is UTF-32 text; save it as UTF-8"}},
    {MAGIC("\0\0\xFE\xFF"), {.refusal = "this is UTF-32 text; save it as UTF-8"}},
    {MAGIC("\xFF\xFE"), {.mark_length = 2, .encoding = "UTF-16LE"}},
    {MAGIC("\xFE\xFF"), {.mark_length = 2, .encoding = "UTF-16BE"}},
    {MAGIC("\x93NUMPY"), {.is_array = true}},
    {MAGIC("\x1F\x8B"), {.unpacker = "gzip"}},
    {MAGIC("\xFD\x37zXZ"), {.unpacker = "xz"}},
    {MAGIC("\x28\xB5\x2F\xFD"), {.unpacker = "zstd"}},
    {MAGIC("\x04\x22\x4D\x18"), {.refusal = "this is an lz4 file; pipe it through 'lz4 -dc'"}},
    {MAGIC("\x02\x21\x4C\x18"), {.refusal = "this is an lz4 file; pipe it through 'lz4 -dc'"}},
    {MAGIC("PK\x03\x04"),
     {.refusal = "this is a zip file, such as an xlsx workbook or an .npz archive; unzip it, or "
                 "save the sheet as CSV"}},
    {MAGIC("PK\x05\x06"), {.refusal = "this is an empty zip file"}},
    {MAGIC("\xD0\xCF\x11\xE0"), {.refusal = "this is an xls workbook; save the sheet as CSV"}},
    {MAGIC("PAR1\x15"), {.refusal = "this is a Parquet file; save it as CSV or .npy"}},
};

signature signature_of(const char *start, size_t length) {
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        if (length >= known[i].length && memcmp(start, known[i].magic, known[i].length) == 0) {
            return known[i].found;
        }
    }
    if (length >= 4 && (start[0] & 0xF0) == 0x50 && memcmp(start + 1, "\x2A\x4D\x18", 3) == 0) {
        return (signature){.unpacker = "zstd"}; /* a skippable frame, as pzstd writes first */
    }
    if (length >= TAR_SIGNATURE_BYTES &&
        (memcmp(start + 257, "ustar", 6) == 0 || memcmp(start + 257, "ustar  ", 8) == 0)) {
        return (signature){.refusal = "this is a tar archive; extract the file from it first"};
    }
    /* "BZh" alone could be text, so also check for the magic of a block or of the stream's end. */
    if (length >= 10 && memcmp(start, "BZh", 3) == 0 &&
        (memcmp(start + 4, "1AY&SY", 6) == 0 || memcmp(start + 4, "\x17rE8P\x90", 6) == 0)) {
        return (signature){.unpacker = "bzip2"};
    }
    if (length >= 4 && !start[0] != !start[1] && !start[0] == !start[2] && !start[1] == !start[3]) {
        return (signature){
            .refusal = "this looks like UTF-16 without a byte order mark; save it as UTF-8"};
    }
    return (signature){0};
}
