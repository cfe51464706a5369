/* The header is a Python literal: {'descr': '<i8', 'fortran_order': False, 'shape': (10, 5), } */
#include "rows/read/npy.h"

#include "lib/text/tokenizer.h"

#include <inttypes.h>
#include <string.h>

enum { MAGIC_BYTES = 6, VERSION_END = 8, LONGEST_HEADER = 64 * 1024, WIDEST_ROW = 64 * 1024 };

typedef struct {
    const char *at, *end;
} cursor;

static bool take(cursor *c, const char *wanted) {
    while (c->at < c->end && (*c->at == ' ' || *c->at == '\n' || *c->at == '\t')) {
        c->at++;
    }
    const size_t length = strlen(wanted);
    const bool found = (size_t)(c->end - c->at) >= length && memcmp(c->at, wanted, length) == 0;
    c->at += found ? length : 0;
    return found;
}

static bool take_string(cursor *c, cursor *content) {
    if (!take(c, "'") && !take(c, "\"")) {
        return false;
    }
    *content = (cursor){c->at, memchr(c->at, c->at[-1], (size_t)(c->end - c->at))};
    c->at = content->end != NULL ? content->end + 1 : c->end;
    return content->end != NULL;
}

static bool is(cursor content, const char *wanted) {
    return take(&content, wanted) && content.at == content.end;
}

static bool fail_damaged(failure *why) {
    return fail_input(why, FAILURE_DATA, HR_HINT_NONE, "the .npy header is damaged or cut short");
}

static bool take_type(cursor *c, npy_header *header, failure *why) {
    cursor type;
    if (!take_string(c, &type)) {
        return take(c, "[")
                   ? fail_input(
                         why, FAILURE_DATA, HR_HINT_NONE,
                         "this is a structured array of records; save a plain array of integers")
                   : fail_damaged(why);
    }
    const hr_quoted name = hr_quote(type.at, (size_t)(type.end - type.at));
    header->big_endian = take(&type, ">");
    const bool has_order = header->big_endian || take(&type, "<");
    (void)(has_order || take(&type, "|") || take(&type, "="));
    header->is_signed = take(&type, "i");
    if (header->is_signed || take(&type, "u")) {
        header->item_bytes = is(type, "1")   ? 1
                             : is(type, "2") ? 2
                             : is(type, "4") ? 4
                             : is(type, "8") ? 8
                                             : 0;
    }
    if (header->item_bytes == 0 || (header->item_bytes > 1 && !has_order)) {
        return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                          "the array's type is '%s', but card numbers must be integers; convert "
                          "it with .astype(int)",
                          name.text);
    }
    return true;
}

static bool take_shape(cursor *c, npy_header *header, failure *why) {
    uint64_t sizes[2] = {0, 0};
    size_t dimensions = 0;
    if (!take(c, "(")) {
        return fail_damaged(why);
    }
    for (bool more = true; !take(c, ")"); dimensions++) {
        const char *start = c->at;
        while (c->at < c->end && *c->at >= '0' && *c->at <= '9') {
            c->at++;
        }
        if (!more ||
            hr_word_number(start, (size_t)(c->at - start), &sizes[dimensions % 2]) != HR_NUMBER) {
            return fail_damaged(why);
        }
        take(c, "L"); /* from Python 2 */
        more = take(c, ",");
    }
    header->rows = sizes[0];
    header->columns = sizes[1];
    return dimensions == 2 ||
           fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                      "the array has %zu dimension%s, but needs two; reshape it to (rows, cards)",
                      dimensions, dimensions == 1 ? "" : "s");
}

static bool take_order(cursor *c, npy_header *header, failure *why) {
    header->fortran_order = take(c, "True");
    return header->fortran_order || take(c, "False") || fail_damaged(why);
}

static bool parse_literal(cursor c, npy_header *header, failure *why) {
    static const struct {
        const char *key;
        bool (*take_value)(cursor *, npy_header *, failure *);
    } entries[] = {{"descr", take_type}, {"fortran_order", take_order}, {"shape", take_shape}};
    enum { ENTRIES = sizeof entries / sizeof entries[0] };
    unsigned seen = 0;
    for (bool more = take(&c, "{"); !take(&c, "}"); more = take(&c, ",")) {
        cursor key;
        if (!more || !take_string(&c, &key) || !take(&c, ":")) {
            return fail_damaged(why);
        }
        size_t i = 0;
        while (i < ENTRIES && !is(key, entries[i].key)) {
            i++;
        }
        if (i == ENTRIES || (seen >> i & 1)) {
            return fail_damaged(why);
        }
        seen |= 1U << i;
        if (!entries[i].take_value(&c, header, why)) {
            return false;
        }
    }
    return (seen == (1U << ENTRIES) - 1 && is(c, "")) || fail_damaged(why);
}

/* The input's first `wanted` bytes, or NULL. */
static const char *first_bytes(source *input, size_t wanted, failure *why) {
    size_t length = 0;
    const char *bytes = source_peek(input, wanted, &length, why);
    return bytes != NULL && (length >= wanted || fail_damaged(why)) ? bytes : NULL;
}

static bool read_header(source *input, npy_header *header, failure *why) {
    const uint8_t *start = (const uint8_t *)first_bytes(input, VERSION_END + 4, why);
    if (start == NULL) {
        return false;
    }
    const unsigned version = start[MAGIC_BYTES];
    if (version < 1 || version > 3 || start[MAGIC_BYTES + 1] != 0) {
        return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                          "this is .npy version %u.%u; only versions 1 to 3 are supported", version,
                          start[MAGIC_BYTES + 1]);
    }
    const size_t literal_start = VERSION_END + (version == 1 ? 2 : 4);
    size_t length = 0;
    for (size_t i = literal_start; i-- > VERSION_END;) {
        length = length << 8 | start[i];
    }
    if (length > LONGEST_HEADER) {
        return fail_damaged(why);
    }
    header->data_start = literal_start + length;
    const char *text = first_bytes(input, literal_start + length, why);
    return text != NULL &&
           parse_literal((cursor){text + literal_start, text + header->data_start}, header, why);
}

static bool check_size(const source *input, const npy_header *header, failure *why) {
    if (header->columns > WIDEST_ROW || header->columns * header->item_bytes > WIDEST_ROW) {
        return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                          "a row of the array is longer than 64 KiB; it may need transposing");
    }
    uint64_t size = 0;
    if (__builtin_mul_overflow(header->rows, header->columns * header->item_bytes, &size) ||
        __builtin_add_overflow(size, header->data_start, &size)) {
        return fail_damaged(why);
    }
    if (input->is_stream || size == input->size) {
        return true;
    }
    return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                      "the array is %s: %" PRIu64 " rows need %" PRIu64
                      " bytes, and the file has %" PRIu64,
                      size > input->size ? "cut short" : "followed by other data", header->rows,
                      size, input->size);
}

bool read_npy_header(source *input, npy_header *header, failure *why) {
    *header = (npy_header){0};
    if (!read_header(input, header, why) || !check_size(input, header, why)) {
        return false;
    }
    source_skip(input, (size_t)header->data_start);
    return true;
}

void format_npy_header(size_t item_bytes, uint64_t rows, size_t columns,
                       char header[NPY_HEADER_BYTES]) {
    const char start[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, NPY_HEADER_BYTES - 10, 0};
    hr_text text = hr_text_in(header, NPY_HEADER_BYTES);
    hr_text_add_bytes(&text, start, sizeof start);
    hr_text_format(&text, "{'descr': '%cu%zu', 'fortran_order': False, 'shape': (%" PRIu64 ",",
                   item_bytes == 1 ? '|' : '<', item_bytes, rows);
    if (columns != 0) {
        hr_text_format(&text, " %zu", columns);
    }
    hr_text_add(&text, "), }");
    memset(header + text.length, ' ', NPY_HEADER_BYTES - text.length);
    header[NPY_HEADER_BYTES - 1] = '\n';
}
