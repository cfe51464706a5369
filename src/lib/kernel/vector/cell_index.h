/* Finds the cells and the line ends of a table, 64 bytes at a time. */
#pragma once

#include "lib/kernel/vector/types.h"

#ifndef VEC_CROSSES_LANES
#include "lib/kernel/vector/list_marks.h"
#endif

HR_INLINE uint64_t bits_where(vec v, uint8_t byte) {
    return bits_of(where_equal(everywhere(), v, vec_splat(byte)));
}

/* The bytes that equal the entry for their low nibble. */
HR_INLINE vec_set where_listed(vec entries, vec v) {
    return where_equal(everywhere(), v, vec_pick_by_nibble(entries, v));
}

/* A bit for each of 64 bytes. */
typedef struct {
    uint64_t quotes, delimiters, returns, feeds, backslashes;
} byte_kinds;

HR_INLINE vec_set where_json_marks(vec v) {
    const vec commas_and_colons = VEC_TABLE(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, ':', 0, ',');
    const vec braces = VEC_TABLE(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '{', 0, '}');
    /* The added bit turns square brackets into braces. */
    return where_listed(commas_and_colons, v) | where_listed(braces, v | 0x20);
}

HR_INLINE byte_kinds sort_bytes(const char *text, bool is_json, char delimiter) {
    byte_kinds kinds = {0};
    HR_UNROLL
    for (size_t at = 0; at < 64; at += VEC_BYTES) {
        const vec v = vec_load(text + at);
        kinds.quotes |= bits_where(v, '"') << at;
        kinds.delimiters |=
            (is_json ? bits_of(where_json_marks(v)) : bits_where(v, (uint8_t)delimiter)) << at;
        kinds.returns |= bits_where(v, '\r') << at;
        kinds.feeds |= bits_where(v, '\n') << at;
        kinds.backslashes |= is_json ? bits_where(v, '\\') << at : 0;
    }
    return kinds;
}

/* What the 64 bytes before leave to the next, in bit 0; `quoted` in all bits. */
typedef struct {
    uint64_t quoted, after_return, may_quote, after_closing, escaped;
} carried_bits;

/* The bytes that follow those in `bits`. */
HR_INLINE uint64_t following(uint64_t bits, uint64_t *carried) {
    const uint64_t moved = bits << 1 | *carried;
    *carried = bits >> 63;
    return moved;
}

/* The bytes after an odd number of backslashes. Adding a run's first bit to the run carries to the
 * byte after it, and the run is odd if that byte's position and the first have different parity. */
HR_INLINE uint64_t find_escaped(uint64_t backslashes, uint64_t *carried) {
    const uint64_t even = 0x5555555555555555;
    const uint64_t first_is_escaped = *carried;
    const uint64_t runs = backslashes & ~first_is_escaped;
    const uint64_t starts = runs & ~(runs << 1);
    const uint64_t after_even_starts = runs + (starts & even);
    const uint64_t after_odd_starts = runs + (starts & ~even);
    *carried = after_odd_starts < runs;
    return (((after_even_starts & ~even) | (after_odd_starts & even)) & ~runs) | first_is_escaped;
}

typedef struct {
    uint64_t marks, line_ends, inner_breaks;
    uint64_t odd; /* what only the slow path can divide */
} structure;

HR_INLINE structure find_structure(byte_kinds kinds, bool is_json, carried_bits *carried) {
    if (is_json && (kinds.backslashes | carried->escaped) != 0) {
        kinds.quotes &= ~find_escaped(kinds.backslashes, &carried->escaped);
    }
    /* Set from an opening quote to before the closing one. */
    const uint64_t quoted = running_parity(kinds.quotes) ^ carried->quoted;
    carried->quoted = (uint64_t)((int64_t)quoted >> 63);
    const uint64_t breaks = kinds.returns | kinds.feeds;
    const uint64_t line_ends =
        breaks & ~quoted & ~(following(kinds.returns, &carried->after_return) & kinds.feeds);
    structure found = {(kinds.delimiters & ~quoted) | line_ends, line_ends, 0, 0};
    if (is_json) {
        found.odd = (breaks & quoted) | (kinds.backslashes & ~quoted);
    } else {
        const uint64_t may_touch = kinds.delimiters | breaks | kinds.quotes;
        found.inner_breaks = breaks & quoted;
        found.odd = (kinds.quotes & quoted & ~following(may_touch, &carried->may_quote)) |
                    (following(kinds.quotes & ~quoted, &carried->after_closing) & ~may_touch);
    }
    return found;
}

/* Whether the bytes have no quote and no CR, as in most of most CSV files. */
HR_INLINE bool is_plain(const char *text) {
    const vec sought = VEC_TABLE(1, 0, '"', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '\r');
    vec_set found = nowhere();
    HR_UNROLL
    for (size_t at = 0; at < 64; at += VEC_BYTES) {
        found |= where_listed(sought, vec_load(text + at));
    }
    return bits_of(found) == 0;
}

/* Finds the marks of every 64 bytes, and returns how many such words it filled. */
HR_INLINE size_t find_marks(const char *text, size_t length, bool is_json, char delimiter,
                            uint64_t *words, hr_cell_index *index) {
    const size_t whole_words = length / 64;
    char last[64];
    memcpy(memset(last, 'x', sizeof last), text + whole_words * 64, length % 64);
    carried_bits carried = {.may_quote = 1};
    size_t lines = 0;
    size_t word = 0;
    uint64_t inner_breaks = 0;
    while (word * 64 < length && lines < HR_INDEX_ROWS) {
        prefetch(ahead_of(text + word * 64), 1);
        const char *bytes = word < whole_words ? text + word * 64 : last;
        const structure found =
            find_structure(sort_bytes(bytes, is_json, delimiter), is_json, &carried);
        const uint64_t before_odd = (found.odd - 1) & ~found.odd;
        words[word++] = found.marks & before_odd;
        lines += (size_t)__builtin_popcountll(found.line_ends & before_odd);
        inner_breaks |= found.inner_breaks;
        if (HR_UNLIKELY(found.odd != 0)) {
            break;
        }
        if (is_json || (carried.quoted | carried.after_return | carried.after_closing) != 0) {
            continue;
        }
        const size_t first_plain = word;
        for (; word < whole_words && lines < HR_INDEX_ROWS && is_plain(text + word * 64); word++) {
            prefetch(ahead_of(text + word * 64), 1);
            const byte_kinds kinds = sort_bytes(text + word * 64, false, delimiter);
            words[word] = kinds.delimiters | kinds.feeds;
            lines += (size_t)__builtin_popcountll(kinds.feeds);
        }
        carried.may_quote = word > first_plain ? words[word - 1] >> 63 : carried.may_quote;
    }
    index->lines = lines;
    index->may_have_inner_breaks = inner_breaks != 0;
    return word;
}

static void index_cells(const char *text, size_t length, char delimiter, hr_cell_index *index) {
    uint64_t words[HR_INDEX_BYTES / 64 + VEC_BYTES / 8];
    const size_t filled = delimiter == HR_JSON
                              ? find_marks(text, length, true, 0, words, index)
                              : find_marks(text, length, false, delimiter, words, index);
    vec_store(words + filled, (vec){0});
    const uint16_t *list = list_marks(words, filled, index->marks);
    /* The last word may go on past the last line that is wanted. */
    size_t lines = index->lines;
    index->lines = lines < HR_INDEX_ROWS ? lines : HR_INDEX_ROWS;
    for (; list > index->marks; list--) {
        if ((text[list[-1]] == '\n' || text[list[-1]] == '\r') && lines-- == index->lines) {
            break;
        }
    }
    index->count = (size_t)(list - index->marks);
}
