/* Finds the cells and the line ends of a table. A word has a bit for each of 64 bytes. The bytes of
 * a stretch of text are first sorted into such words, and the rules on quotes are then applied to a
 * vector of words at a time, so that no branch depends on where the quotes are. */
#pragma once

#include "lib/kernel/vector/types.h"

#ifndef VEC_CROSSES_LANES
#include "lib/kernel/vector/list_marks.h"
#endif

enum { WORD_BYTES = 64, VEC_WORDS = VEC_BYTES / 8, STRETCH_WORDS = 32 };

/* Entry 0 of each is the last word of the stretch before. */
typedef struct {
    uint64_t quotes[1 + STRETCH_WORDS]; /* but for escaped ones */
    uint64_t delimiters[1 + STRETCH_WORDS];
    uint64_t returns[1 + STRETCH_WORDS];
    uint64_t feeds[1 + STRETCH_WORDS];
    uint64_t backslashes[1 + STRETCH_WORDS];
    uint64_t quotes_before[1 + STRETCH_WORDS]; /* their number */
} sorted_bytes;

/* What the text so far leaves to the next word. */
typedef struct {
    uint64_t quotes, is_escaped;
} carry;

/* The bytes that equal the entry for their low nibble. */
HR_INLINE vec_set where_listed(vec entries, vec v) {
    return where_equal(everywhere(), v, vec_pick_by_nibble(entries, v));
}

HR_INLINE uint64_t find_json_delimiters(const char *text) {
    const vec commas_and_colons = VEC_TABLE(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, ':', 0, ',');
    const vec braces = VEC_TABLE(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '{', 0, '}');
    uint64_t bits = 0;
    HR_UNROLL
    for (size_t at = 0; at < WORD_BYTES; at += VEC_BYTES) {
        const vec v = vec_load(text + at);
        const vec curled = v | 0x20; /* square brackets become braces */
        bits |= bits_of(where_listed(commas_and_colons, v) | where_listed(braces, curled)) << at;
    }
    return bits;
}

HR_INLINE uint64_t find_byte(const char *text, char byte) {
    uint64_t bits = 0;
    HR_UNROLL
    for (size_t at = 0; at < WORD_BYTES; at += VEC_BYTES) {
        bits |= bits_of(where_equal(everywhere(), vec_load(text + at), vec_splat((uint8_t)byte)))
                << at;
    }
    return bits;
}

/* The bytes after an odd number of backslashes. Adding a run's first bit to the run carries to the
 * byte after it, and the run is odd if that byte's position and the first have different parity. */
HR_INLINE uint64_t find_escaped(uint64_t backslashes, uint64_t *is_escaped) {
    const uint64_t even = 0x5555555555555555;
    const uint64_t first = *is_escaped;
    const uint64_t runs = backslashes & ~first;
    const uint64_t starts = runs & ~(runs << 1);
    const uint64_t after_even_starts = runs + (starts & even);
    const uint64_t after_odd_starts = runs + (starts & ~even);
    *is_escaped = after_odd_starts < runs;
    return (((after_even_starts & ~even) | (after_odd_starts & even)) & ~runs) | first;
}

HR_INLINE void sort_word(const char *text, bool is_json, char delimiter, carry *carried,
                         sorted_bytes *sorted, size_t entry) {
    uint64_t quotes = find_byte(text, '"');
    const uint64_t delimiters = is_json ? find_json_delimiters(text) : find_byte(text, delimiter);
    const uint64_t returns = find_byte(text, '\r');
    const uint64_t feeds = find_byte(text, '\n');
    if (is_json) {
        const uint64_t backslashes = sorted->backslashes[entry] = find_byte(text, '\\');
        quotes &= ~find_escaped(backslashes, &carried->is_escaped);
    }
    sorted->quotes[entry] = quotes;
    sorted->delimiters[entry] = delimiters;
    sorted->returns[entry] = returns;
    sorted->feeds[entry] = feeds;
    sorted->quotes_before[entry] = carried->quotes;
    carried->quotes += (uint64_t)__builtin_popcountll(quotes);
}

HR_INLINE void sort_stretch(const char *text, bool is_json, char delimiter, carry *carried,
                            sorted_bytes *sorted) {
    sorted->quotes[0] = sorted->quotes[STRETCH_WORDS];
    sorted->delimiters[0] = sorted->delimiters[STRETCH_WORDS];
    sorted->returns[0] = sorted->returns[STRETCH_WORDS];
    sorted->feeds[0] = sorted->feeds[STRETCH_WORDS];
    _Pragma("GCC unroll 2") for (size_t word = 0; word < STRETCH_WORDS; word++) {
        prefetch(ahead_of(text + word * WORD_BYTES), 1);
        sort_word(text + word * WORD_BYTES, is_json, delimiter, carried, sorted, word + 1);
    }
}

HR_INLINE vec64 load_words(const uint64_t *words) {
    return (vec64)vec_load(words);
}

/* The bytes that follow those of the words, given the words before them. */
HR_INLINE vec64 following(vec64 words, vec64 before) {
    return words << 1 | before >> (WORD_BYTES - 1);
}

/* The bytes from an opening quote to before the closing one. */
HR_INLINE vec64 find_quoted(vec64 quotes, vec64 quotes_before) {
    vec64 parity = quotes ^ (quotes_before & 1);
    HR_UNROLL
    for (unsigned step = 0; step < 6; step++) {
        parity ^= parity << (1U << step);
    }
    return parity;
}

HR_INLINE vec64 may_touch_quote(const sorted_bytes *sorted, size_t entry) {
    return load_words(sorted->quotes + entry) | load_words(sorted->delimiters + entry) |
           load_words(sorted->returns + entry) | load_words(sorted->feeds + entry);
}

typedef struct {
    vec64 marks, line_ends, inner_breaks;
    vec64 odd; /* what only the slow path can divide */
} structure;

HR_INLINE structure find_structure(const sorted_bytes *sorted, size_t entry, bool is_json) {
    const vec64 quotes = load_words(sorted->quotes + entry);
    const vec64 quoted = find_quoted(quotes, load_words(sorted->quotes_before + entry));
    const vec64 returns = load_words(sorted->returns + entry);
    const vec64 feeds = load_words(sorted->feeds + entry);
    const vec64 after_returns = following(returns, load_words(sorted->returns + entry - 1));
    structure found = {.line_ends = (returns | (feeds & ~after_returns)) & ~quoted,
                       .inner_breaks = (returns | feeds) & quoted};
    found.marks = (load_words(sorted->delimiters + entry) & ~quoted) | found.line_ends;
    if (is_json) {
        found.odd = found.inner_breaks | (load_words(sorted->backslashes + entry) & ~quoted);
        return found;
    }
    const vec64 may_touch = may_touch_quote(sorted, entry);
    const vec64 may_open = following(may_touch, may_touch_quote(sorted, entry - 1));
    const vec64 after_quotes = following(quotes, load_words(sorted->quotes + entry - 1));
    found.odd = (quotes & quoted & ~may_open) | (after_quotes & ~quoted & ~may_touch);
    return found;
}

HR_INLINE bool has_bits(vec64 words) {
    return bits_outside(where_no_bits(everywhere(), (vec)words, (vec)words)) != 0;
}

/* Stores the marks of a stretch, and adds its lines to the index. False if it has something odd,
 * from which on it has no marks. */
HR_INLINE bool mark_stretch(const sorted_bytes *sorted, bool is_json, uint64_t *marks,
                            hr_cell_index *index) {
    uint64_t line_ends[STRETCH_WORDS];
    uint64_t odd[STRETCH_WORDS];
    vec64 any_odd = {0};
    vec64 inner_breaks = {0};
    for (size_t word = 0; word < STRETCH_WORDS; word += VEC_WORDS) {
        const structure found = find_structure(sorted, word + 1, is_json);
        vec_store(marks + word, (vec)found.marks);
        vec_store(line_ends + word, (vec)found.line_ends);
        vec_store(odd + word, (vec)found.odd);
        any_odd |= found.odd;
        inner_breaks |= found.inner_breaks;
    }
    const bool is_odd = has_bits(any_odd);
    for (uint64_t word = 0, kept = UINT64_MAX; HR_UNLIKELY(is_odd) && word < STRETCH_WORDS;
         word++) {
        kept &= (odd[word] - 1) & ~odd[word];
        marks[word] &= kept;
        line_ends[word] &= kept;
        kept = kept == UINT64_MAX ? kept : 0;
    }
    size_t lines = 0;
    HR_UNROLL
    for (size_t word = 0; word < STRETCH_WORDS; word++) {
        lines += (size_t)__builtin_popcountll(line_ends[word]);
    }
    index->lines += lines;
    index->may_have_inner_breaks |= has_bits(inner_breaks);
    return !is_odd;
}

/* Returns how many words of marks it filled. */
HR_INLINE size_t find_marks(const char *text, size_t length, bool is_json, char delimiter,
                            uint64_t *marks, hr_cell_index *index) {
    enum { STRETCH_BYTES = STRETCH_WORDS * WORD_BYTES };
    sorted_bytes sorted;
    sorted.quotes[STRETCH_WORDS] = sorted.returns[STRETCH_WORDS] = sorted.feeds[STRETCH_WORDS] = 0;
    sorted.delimiters[STRETCH_WORDS] = UINT64_MAX; /* so a quote may open the text */
    carry carried = {0};
    index->lines = 0;
    index->may_have_inner_breaks = false;
    size_t at = 0;
    for (bool goes_on = true; goes_on && at < length && index->lines < HR_INDEX_ROWS;
         at += STRETCH_BYTES) {
        char padded[STRETCH_BYTES];
        const char *stretch =
            length - at >= STRETCH_BYTES
                ? text + at
                : memcpy(memset(padded, 'x', sizeof padded), text + at, length - at);
        sort_stretch(stretch, is_json, delimiter, &carried, &sorted);
        goes_on = mark_stretch(&sorted, is_json, marks + at / WORD_BYTES, index);
    }
    return at / WORD_BYTES;
}

static void index_cells(const char *text, size_t length, char delimiter, hr_cell_index *index) {
    uint64_t words[HR_INDEX_BYTES / WORD_BYTES];
    const size_t filled = delimiter == HR_JSON
                              ? find_marks(text, length, true, 0, words, index)
                              : find_marks(text, length, false, delimiter, words, index);
    const uint16_t *list = list_marks(words, filled, index->marks);
    /* The last stretch may go on past the last line that is wanted. */
    size_t lines = index->lines;
    index->lines = lines < HR_INDEX_ROWS ? lines : HR_INDEX_ROWS;
    for (; list > index->marks; list--) {
        if ((text[list[-1]] == '\n' || text[list[-1]] == '\r') && lines-- == index->lines) {
            break;
        }
    }
    index->count = (size_t)(list - index->marks);
}
