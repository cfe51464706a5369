/* Tables: finds the cells of 64 bytes at once, then decodes a column of them a block at a time. For
 * instruction sets whose sets of hands are vectors. */
#pragma once

#include "lib/kernel/vector/decode.h"

/* The kernel supplies two steps on 64 bits. running_parity: each bit becomes the parity of the bits
 * up to it, so it is set from an opening quote to before its end. lowest_bit_place: may return
 * anything if there is no bit. */

/* A bit for each of 64 bytes. */
typedef struct {
    uint64_t quotes, delimiters, returns, feeds, backslashes;
} byte_kinds;

HR_INLINE byte_kinds sort_bytes(const char *text, bool is_json, vec delimiter) {
    byte_kinds kinds = {0};
    HR_UNROLL
    for (size_t at = 0; at < 64; at += VEC_BYTES) {
        const vec v = vec_load(text + at);
        const vec curled = v | 0x20; /* square brackets become braces */
        const vec_set json_marks =
            (vec_set)((v == ',') | (v == ':') | (curled == '{') | (curled == '}'));
        kinds.quotes |= bits_of((vec_set)(v == '"')) << at;
        kinds.delimiters |= bits_of(is_json ? json_marks : (vec_set)(v == delimiter)) << at;
        kinds.returns |= bits_of((vec_set)(v == '\r')) << at;
        kinds.feeds |= bits_of((vec_set)(v == '\n')) << at;
        kinds.backslashes |= is_json ? bits_of((vec_set)(v == '\\')) << at : 0;
    }
    return kinds;
}

/* What the 64 bytes before leave to the next, in bit 0; `quoted` in all bits. */
typedef struct {
    uint64_t quoted, after_return, may_quote, after_closing;
} carried_bits;

/* The bytes that follow those in `bits`. */
HR_INLINE uint64_t following(uint64_t bits, uint64_t *carried) {
    const uint64_t moved = bits << 1 | *carried;
    *carried = bits >> 63;
    return moved;
}

typedef struct {
    uint64_t marks, line_ends, odd;
} structure;

HR_INLINE structure find_structure(byte_kinds kinds, bool is_json, carried_bits *carried) {
    const uint64_t quoted = running_parity(kinds.quotes) ^ carried->quoted;
    carried->quoted = (uint64_t)((int64_t)quoted >> 63);
    const uint64_t breaks = kinds.returns | kinds.feeds;
    const uint64_t line_ends =
        breaks & ~(following(kinds.returns, &carried->after_return) & kinds.feeds);
    uint64_t odd = breaks & quoted;
    if (is_json) {
        odd |= kinds.quotes & ~following(~kinds.backslashes, &carried->may_quote);
    } else {
        const uint64_t may_touch = kinds.delimiters | breaks | kinds.quotes;
        odd |= kinds.quotes & quoted & ~following(may_touch, &carried->may_quote);
        odd |= following(kinds.quotes & ~quoted, &carried->after_closing) & ~may_touch;
    }
    return (structure){(kinds.delimiters & ~quoted) | line_ends, line_ends, odd};
}

/* Whether the bytes have no quote and no CR, as in most of most CSV files. */
HR_INLINE bool is_plain(const char *text) {
    vec_set found = nowhere();
    HR_UNROLL
    for (size_t at = 0; at < 64; at += VEC_BYTES) {
        const vec v = vec_load(text + at);
        found |= (vec_set)((v == '"') | (v == '\r'));
    }
    return bits_of(found) == 0;
}

/* Finds the marks of every 64 bytes, and returns how many such words it filled. */
HR_INLINE size_t find_marks(const char *text, size_t length, bool is_json, char delimiter,
                            uint64_t *words, size_t *line_count) {
    const vec delimiters = vec_splat((uint8_t)delimiter);
    char last[64];
    memcpy(memset(last, 'x', sizeof last), text + length / 64 * 64, length % 64);
    carried_bits carried = {.may_quote = 1};
    size_t lines = 0;
    size_t word = 0;
    for (bool has_carry = false; word * 64 < length && lines < HR_INDEX_ROWS; word++) {
        prefetch(ahead_of(text + word * 64), 1);
        const char *bytes = word < length / 64 ? text + word * 64 : last;
        if (!is_json && !has_carry && is_plain(bytes)) {
            const byte_kinds kinds = sort_bytes(bytes, false, delimiters);
            words[word] = kinds.delimiters | kinds.feeds;
            lines += (size_t)__builtin_popcountll(kinds.feeds);
            carried.may_quote = words[word] >> 63;
            continue;
        }
        const structure found =
            find_structure(sort_bytes(bytes, is_json, delimiters), is_json, &carried);
        words[word] = found.marks;
        has_carry = (carried.quoted | carried.after_return | carried.after_closing) != 0;
        if (HR_UNLIKELY(found.odd != 0)) {
            const uint64_t before = (found.odd - 1) & ~found.odd;
            words[word] &= before;
            *line_count = lines + (size_t)__builtin_popcountll(found.line_ends & before);
            return word + 1;
        }
        lines += (size_t)__builtin_popcountll(found.line_ends);
    }
    *line_count = lines;
    return word;
}

/* Lists so many of the bits, wanted or not, and returns those that are left. */
HR_INLINE uint64_t list_marks(uint64_t bits, size_t count, uint64_t offset, uint16_t *list) {
    HR_UNROLL
    for (size_t i = 0; i < count; i++, bits &= bits - 1) {
        list[i] = (uint16_t)(offset + lowest_bit_place(bits));
    }
    return bits;
}

static void index_cells(const char *text, size_t length, char delimiter, hr_cell_index *index) {
    enum { USUAL = 9, MORE = 4 }; /* a branch on the exact number would often be guessed wrong */
    uint64_t words[HR_INDEX_BYTES / 64];
    size_t lines = 0;
    const size_t filled = delimiter == HR_JSON
                              ? find_marks(text, length, true, 0, words, &lines)
                              : find_marks(text, length, false, delimiter, words, &lines);
    uint16_t *list = index->marks;
    for (size_t word = 0; word < filled; word++) {
        uint64_t bits = list_marks(words[word], USUAL, word * 64, list);
        for (uint16_t *more = list + USUAL; bits != 0; more += MORE) {
            bits = list_marks(bits, MORE, word * 64, more);
        }
        list += __builtin_popcountll(words[word]);
    }
    /* The last word may go on past the last line that is wanted. */
    index->lines = lines < HR_INDEX_ROWS ? lines : HR_INDEX_ROWS;
    for (; list > index->marks; list--) {
        if ((text[list[-1]] == '\n' || text[list[-1]] == '\r') && lines-- == index->lines) {
            break;
        }
    }
    index->count = (size_t)(list - index->marks);
}

/* The first 16 bytes of a block's cells, one vector for each position. */
HR_INLINE void load_cells(const char *text, const uint16_t *starts, vec bytes[16]) {
    uint8_t cells[VEC_BYTES][16];
    HR_UNROLL
    for (size_t i = 0; i < VEC_BYTES; i++) {
        memcpy(cells[i], text + starts[i], 16);
    }
    THROUGH_MEMORY(cells);
    load_columns(cells[0], 16, (uintptr_t)cells, bytes);
}

HR_INLINE vec vec_choose(vec_set where, vec there, vec elsewhere) {
    return (where & there) | (~where & elsewhere);
}

/* Returns the cells that are not as `decode` wants them. */
HR_INLINE vec_set decode_cell_block(const vec *bytes, vec lengths, size_t cards,
                                    const hr_columns *columns, size_t first) {
    const vec_set spaced = (vec_set)(bytes[2] == ' ');
    vec_set present = (vec_set)(lengths != 0);
    vec faults = {0};
    vec end = vec_splat(2);
    for (size_t i = 0; i < cards; i++, end += 2 + (spaced & 1)) {
        vec wrong = i > 0 ? spaced & (bytes[3 * i - 1] ^ ' ') : (vec){0};
        const vec faces = decode_faces(vec_choose(spaced, bytes[3 * i], bytes[2 * i]));
        const vec suits =
            decode_suits(vec_choose(spaced, bytes[3 * i + 1], bytes[2 * i + 1]), &wrong);
        const vec sound_faces = vec_min(faces, vec_splat(HR_ACE));
        faults |= present & (wrong | (faces ^ sound_faces));
        vec_store(columns->at[i] + first, (vec)((vec16)sound_faces << 2) | suits | ~present);
        present &= (vec_set)(lengths != end);
    }
    return present | (vec_set)(faults != 0);
}

static void decode_cells(const char *text, const uint16_t *starts, const uint8_t *lengths,
                         size_t rows, size_t cards, const hr_columns *columns, uint8_t *unread) {
    for (size_t first = 0; first < rows; first += VEC_BYTES) {
        vec bytes[HR_CELL_BYTES];
        for (size_t at = 0; at == 0 || at + 1 < 3 * cards; at += 16) {
            load_cells(text + at, starts + first, bytes + at);
        }
        vec_store(unread + first,
                  decode_cell_block(bytes, vec_load(lengths + first), cards, columns, first) & 1);
    }
}
