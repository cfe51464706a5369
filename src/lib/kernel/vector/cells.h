/* Tables: finds the cells of 64 bytes at once, then decodes a column of them a block at a time. For
 * instruction sets whose sets of hands are vectors. */
#pragma once

#include "lib/kernel/vector/decode.h"

/* The kernel supplies two steps. running_parity: each of 64 bits becomes the parity of the bits up
 * to it, so it is set from an opening quote to before its end. vec_load_cells: loads lane n from
 * the offset starts[16 * n] of a text. */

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
    /* Each stands at its low nibble, and no other entry equals a byte that picks it. */
    const vec sought = VEC_TABLE(1, 0, '"', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '\r');
    vec_set found = nowhere();
    HR_UNROLL
    for (size_t at = 0; at < 64; at += VEC_BYTES) {
        const vec v = vec_load(text + at);
        found |= (vec_set)(v == vec_pick_by_nibble(sought, v));
    }
    return bits_of(found) == 0;
}

/* Finds the marks of every 64 bytes, and returns how many such words it filled. */
HR_INLINE size_t find_marks(const char *text, size_t length, bool is_json, char delimiter,
                            uint64_t *words, size_t *line_count) {
    const vec delimiters = vec_splat((uint8_t)delimiter);
    const size_t whole_words = length / 64;
    char last[64];
    memcpy(memset(last, 'x', sizeof last), text + whole_words * 64, length % 64);
    carried_bits carried = {.may_quote = 1};
    size_t lines = 0;
    size_t word = 0;
    while (word * 64 < length && lines < HR_INDEX_ROWS) {
        prefetch(ahead_of(text + word * 64), 1);
        const char *bytes = word < whole_words ? text + word * 64 : last;
        const structure found =
            find_structure(sort_bytes(bytes, is_json, delimiters), is_json, &carried);
        const uint64_t before_odd = (found.odd - 1) & ~found.odd;
        words[word++] = found.marks & before_odd;
        lines += (size_t)__builtin_popcountll(found.line_ends & before_odd);
        if (HR_UNLIKELY(found.odd != 0)) {
            break;
        }
        if (is_json || (carried.quoted | carried.after_return | carried.after_closing) != 0) {
            continue;
        }
        const size_t first_plain = word;
        for (; word < whole_words && lines < HR_INDEX_ROWS && is_plain(text + word * 64); word++) {
            prefetch(ahead_of(text + word * 64), 1);
            const byte_kinds kinds = sort_bytes(text + word * 64, false, delimiters);
            words[word] = kinds.delimiters | kinds.feeds;
            lines += (size_t)__builtin_popcountll(kinds.feeds);
        }
        carried.may_quote = word > first_plain ? words[word - 1] >> 63 : carried.may_quote;
    }
    *line_count = lines;
    return word;
}

/* Marks are listed for several spans of 32 bytes at once, eight from each in a round. */
typedef uint32_t vec_spans __attribute__((vector_size(VEC_BYTES)));
enum { SPAN_BYTES = 32, SPANS = VEC_BYTES / 4, ROUND = 8, MOST_ROUNDS = SPAN_BYTES / ROUND };

/* Clears each span's lowest bit, and gives it as a float. Its exponent says where it was. */
HR_INLINE vec_spans take_lowest_bits(vec_spans *spans) {
    typedef int32_t vec_integers __attribute__((vector_size(VEC_BYTES)));
    typedef float vec_floats __attribute__((vector_size(VEC_BYTES)));
    const vec_spans rest = *spans & (*spans - 1);
    const vec_spans lowest = *spans ^ rest;
    *spans = rest;
    return (vec_spans) __builtin_convertvector((vec_integers)lowest, vec_floats);
}

/* Takes a round of marks, whether a span has so many or not. Those of span s go to lane s / 4 of
 * marks[s % 4]. Both halves of a span's `starts` are its offset. */
HR_INLINE void take_round(vec_spans *spans, vec16 starts, vec marks[4]) {
    enum { FRACTION_BITS = 23, EXPONENT_OF_ONE = 127 };
    vec twos[4];
    HR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const vec_spans first = take_lowest_bits(spans) >> FRACTION_BITS;
        const vec_spans second = take_lowest_bits(spans) >> (FRACTION_BITS - 16);
        twos[i] = (vec)(((vec16)(first | second) & UINT8_MAX) + (starts - EXPONENT_OF_ONE));
    }
    const vec_pair early = vec_zip(twos[0], twos[1], 4);
    const vec_pair late = vec_zip(twos[2], twos[3], 4);
    const vec_pair front = vec_zip(early.first, late.first, 8);
    const vec_pair back = vec_zip(early.second, late.second, 8);
    marks[0] = front.first;
    marks[1] = front.second;
    marks[2] = back.first;
    marks[3] = back.second;
}

/* What a span has too much is overwritten by the next. */
HR_INLINE uint16_t *store_rounds(const char *span_bits, vec (*marks)[4], size_t rounds,
                                 uint16_t *list) {
    HR_UNROLL
    for (size_t span = 0; span < SPANS; span++) {
        for (size_t round = 0; round < rounds; round++) {
            memcpy(list + round * ROUND, (const char *)&marks[round][span % 4] + span / 4 * 16, 16);
        }
        uint32_t bits = 0;
        memcpy(&bits, span_bits + span * sizeof bits, sizeof bits);
        list += __builtin_popcount(bits);
    }
    return list;
}

/* Lists the offsets of the words' bits, and returns the list's end. Zeros fill the last vector. */
HR_INLINE uint16_t *list_marks(const uint64_t *words, size_t count, uint16_t *list) {
    static const uint16_t first_starts[] = {0,   0,   32,  32,  64,  64,  96,  96,
                                            128, 128, 160, 160, 192, 192, 224, 224};
    vec16 starts = (vec16)vec_load(first_starts);
    for (size_t word = 0; word < count; word += SPANS / 2, starts += SPANS * SPAN_BYTES) {
        const char *span_bits = (const char *)(words + word);
        vec_spans spans = (vec_spans)vec_load(span_bits);
        vec marks[MOST_ROUNDS][4];
        size_t rounds = 1;
        take_round(&spans, starts, marks[0]);
        while (bits_of((vec_set)(spans != 0)) != 0) {
            take_round(&spans, starts, marks[rounds++]);
        }
        list = rounds == 1   ? store_rounds(span_bits, marks, 1, list)
               : rounds == 2 ? store_rounds(span_bits, marks, 2, list)
                             : store_rounds(span_bits, marks, rounds, list);
    }
    return list;
}

static void index_cells(const char *text, size_t length, char delimiter, hr_cell_index *index) {
    uint64_t words[HR_INDEX_BYTES / 64 + SPANS / 2];
    size_t lines = 0;
    const size_t filled = delimiter == HR_JSON
                              ? find_marks(text, length, true, 0, words, &lines)
                              : find_marks(text, length, false, delimiter, words, &lines);
    vec_store(words + filled, (vec){0});
    const uint16_t *list = list_marks(words, filled, index->marks);
    /* The last word may go on past the last line that is wanted. */
    index->lines = lines < HR_INDEX_ROWS ? lines : HR_INDEX_ROWS;
    for (; list > index->marks; list--) {
        if ((text[list[-1]] == '\n' || text[list[-1]] == '\r') && lines-- == index->lines) {
            break;
        }
    }
    index->count = (size_t)(list - index->marks);
}

/* The first 8 or 16 bytes of a block's cells, one vector for each position. */
HR_INLINE void load_cells(const char *text, const uint16_t *starts, size_t count, vec *bytes) {
    vec left[8];
    vec right[8];
    HR_UNROLL
    for (size_t i = 0; i < 8; i++) {
        const vec_pair zipped = vec_zip(vec_load_cells(text, starts + 2 * i),
                                        vec_load_cells(text, starts + 2 * i + 1), 1);
        left[i] = zipped.first;
        right[i] = zipped.second;
    }
    transpose_row_pairs(left, bytes);
    if (count > 8) {
        transpose_row_pairs(right, bytes + 8);
    }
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
        if (3 * cards <= 8 + 1) { /* the last card has no space after it */
            load_cells(text, starts + first, 8, bytes);
        } else {
            for (size_t at = 0; at + 1 < 3 * cards; at += 16) {
                load_cells(text + at, starts + first, 16, bytes + at);
            }
        }
        vec_store(unread + first,
                  decode_cell_block(bytes, vec_load(lengths + first), cards, columns, first) & 1);
    }
}
