/* Text and arrays into columns of cards, a block of lines at a time. */
#pragma once

#include "lib/kernel/kernel.h"
#include "lib/kernel/vector/steps.h"
#include "lib/kernel/vector/transpose.h"

/* Gives 0 to 12 for a face letter in either case, and more for any other byte.
 *
 * A shift chosen by the high nibble moves the 13 letters to 13 different low nibbles: digits to
 * 0x02-0x09, A J K to 0x11 0x1A 0x1B, Q T to 0x4C 0x4F, and all other rows past 0x7F. The table
 * holds the shifted letter XOR its face, so only that letter cancels the high nibble. */
HR_INLINE vec decode_faces(vec letters) {
    const vec shifts = VEC_TABLE(0x80, 0x80, 0x80, 0xD0, 0xD0, 0xFB, 0xB0, 0xDB);
    const vec faces =
        VEC_TABLE(0xF0, 0x11 ^ 12, 0x02 ^ 0, 0x03 ^ 1, 0x04 ^ 2, 0x05 ^ 3, 0x06 ^ 4, 0x07 ^ 5,
                  0x08 ^ 6, 0x09 ^ 7, 0x1A ^ 9, 0x1B ^ 11, 0x4C ^ 10, 0xF0, 0xF0, 0x4F ^ 8);
    const vec shifted = letters + vec_pick(shifts, letters >> 4);
    return shifted ^ vec_pick_by_nibble(faces, shifted);
}

/* Gives the suit, and adds to `faults` where the byte is no suit letter. C and S share a low
 * nibble, so everything from 'p' up looks in slot 0. */
HR_INLINE vec decode_suits(vec letters, vec *faults) {
    const vec lower_case = letters | 0x20;
    const vec slot = vec_min(lower_case, vec_splat('p'));
    *faults |= lower_case ^ vec_pick_by_nibble(VEC_TABLE('s', 0, 0, 'c', 'd', 0, 0, 0, 'h'), slot);
    return vec_pick_by_nibble(VEC_TABLE(3, 0, 0, 0, 1, 0, 0, 0, 2), slot);
}

/* The bytes of a pattern that are always the same. */
typedef struct {
    size_t count;
    uint8_t at[HR_MAX_PATTERN_WIDTH];
    vec bytes[HR_MAX_PATTERN_WIDTH];
} fixed_bytes;

HR_INLINE void list_fixed_bytes(const hr_line_pattern *pattern, fixed_bytes *fixed) {
    size_t count = 0;
    for (size_t at = 0; at < pattern->width; at++) {
        fixed->at[count] = (uint8_t)at;
        fixed->bytes[count] = vec_splat(pattern->expected[at]);
        count += pattern->compared[at] == UINT8_MAX;
    }
    fixed->count = count;
}

/* False if any line of the block does not fit. */
HR_INLINE bool decode_block(const hr_line_pattern *pattern, const fixed_bytes *fixed,
                            const uint8_t *lines, const hr_columns *columns, size_t first) {
    vec bytes[HR_MAX_PATTERN_WIDTH];
    const size_t width = pattern->width;
    for (size_t at = 0; at < width; at += 16) {
        load_columns(lines + at, width, ahead_of(lines) + at * VEC_BYTES, bytes + at);
    }
    vec faults = {0};
    for (size_t i = 0, count = fixed->count; i < count; i++) {
        faults |= bytes[fixed->at[i]] ^ fixed->bytes[i];
    }
    vec highest_face = {0};
    for (size_t i = 0, count = pattern->cards; i < count; i++) {
        const vec faces = decode_faces(bytes[pattern->face_at[i]]);
        const vec suits = decode_suits(bytes[pattern->suit_at[i]], &faults);
        highest_face = vec_max(highest_face, faces);
        /* The wide shift spills between bytes only in a block that is refused. */
        vec_store(columns->at[i] + first, (vec)((vec16)faces << 2) | suits);
    }
    const vec_set faces_fit = where_at_most(everywhere(), highest_face, vec_splat(HR_ACE));
    return bits_outside(where_no_bits(faces_fit, faults, faults)) == 0;
}

/* Scalar code takes the tail, or finds the line that made a block fail. */
static size_t finish_lines(const hr_line_pattern *pattern, const char *text, size_t length,
                           size_t most, const hr_columns *columns, size_t done) {
    if (done == most) {
        return done;
    }
    const size_t used = done * pattern->width;
    const hr_columns rest = hr_columns_from(columns, pattern->cards, done);
    return done +
           hr_scalar_decoder.decode_lines(pattern, text + used, length - used, most - done, &rest);
}

static size_t decode_lines(const hr_line_pattern *pattern, const char *text, size_t length,
                           size_t most, const hr_columns *columns) {
    const size_t width = pattern->width;
    const size_t bulk = rows_in_blocks(most, width, (width + 15) / 16 * 16, length);
    fixed_bytes fixed;
    list_fixed_bytes(pattern, &fixed);
    size_t done = 0;
    while (done < bulk &&
           decode_block(pattern, &fixed, (const uint8_t *)text + done * width, columns, done)) {
        done += VEC_BYTES;
    }
    return finish_lines(pattern, text, length, most, columns, done);
}

static size_t shorten_tens(const char *text, size_t length, char *out) {
    size_t at = 0;
    size_t written = 0;
    uint64_t carried = 0; /* the zero of a ten that began in the vector before */
    for (; at + VEC_BYTES < length; at += VEC_BYTES) {
        const vec here = vec_load(text + at);
        const vec differences = (here ^ '1') | (vec_load(text + at + 1) ^ '0');
        const vec_set tens = where_no_bits(everywhere(), differences, differences);
        uint8_t bytes[VEC_BYTES];
        vec_store(bytes, here ^ vec_only(tens, vec_splat('1' ^ 'T')));
        THROUGH_MEMORY(bytes);
        const uint64_t ones = bits_of(tens);
        const uint64_t kept = ~(ones << 1 | carried);
        carried = ones >> (VEC_BYTES - 1);
        HR_UNROLL
        for (size_t i = 0; i < VEC_BYTES; i += 8) {
            const uint8_t keep = (uint8_t)(kept >> i);
            vec_store_picked_eight(out + written, bytes + i, hr_set_bits[keep]);
            written += (size_t)__builtin_popcount(keep);
        }
    }
    at += carried;
    return written + hr_scalar_decoder.shorten_tens(text + at, length - at, out + written);
}

HR_INLINE void split_whole_rows(const uint8_t *rows, size_t stride, size_t row_count,
                                const hr_columns *columns) {
    for (size_t first = 0; first < row_count; first += VEC_BYTES) {
        vec bytes[16];
        load_hands(rows + first * stride, stride, bytes);
        HR_UNROLL
        for (size_t i = 0; i < stride; i++) {
            vec_store(columns->at[i] + first, bytes[i]);
        }
    }
}

static void split_any_rows(const uint8_t *rows, size_t stride, size_t count, size_t row_count,
                           const hr_columns *columns) {
    for (size_t first = 0; first < row_count; first += VEC_BYTES) {
        const uint8_t *block = rows + first * stride;
        for (size_t at = 0; at < count; at += 16) {
            vec bytes[16];
            load_columns(block + at, stride, ahead_of(block) + at * VEC_BYTES, bytes);
            for (size_t i = 0; i < 16 && at + i < count; i++) {
                vec_store(columns->at[at + i] + first, bytes[i]);
            }
        }
    }
}

static void split_rows(const uint8_t *rows, size_t length, size_t stride, size_t count,
                       size_t row_count, const hr_columns *columns) {
    const size_t bulk = rows_in_blocks(row_count, stride, (count + 15) / 16 * 16, length);
    switch (count == stride ? stride : 0) { /* the usual sizes, unrolled */
    case 5:
        split_whole_rows(rows, 5, bulk, columns);
        break;
    case 7:
        split_whole_rows(rows, 7, bulk, columns);
        break;
    case 9:
        split_whole_rows(rows, 9, bulk, columns);
        break;
    case 10:
        split_whole_rows(rows, 10, bulk, columns);
        break;
    default:
        split_any_rows(rows, stride, count, bulk, columns);
    }
    if (bulk < row_count) {
        const hr_columns rest = hr_columns_from(columns, count, bulk);
        hr_scalar_decoder.split_rows(rows + bulk * stride, length - bulk * stride, stride, count,
                                     row_count - bulk, &rest);
    }
}

HR_INLINE size_t count_shared_in_blocks(const hr_columns *columns, size_t hand, size_t rows) {
    size_t count = 0;
    for (size_t first = 0; first < rows; first += VEC_BYTES) {
        vec cards[2 * HR_MAX_HAND];
        HR_UNROLL
        for (size_t i = 0; i < 2 * hand; i++) {
            cards[i] = vec_load(columns->at[i] + first);
        }
        const vec_set apart = where_disjoint(everywhere(), cards, hand, cards + hand, hand);
        count += (size_t)__builtin_popcountll(bits_outside(apart));
    }
    return count;
}

static size_t count_shared(const hr_columns *columns, size_t hand, size_t rows) {
    const size_t bulk = rows / VEC_BYTES * VEC_BYTES;
    size_t in_rest = 0;
    if (bulk < rows) {
        const hr_columns rest = hr_columns_from(columns, 2 * hand, bulk);
        in_rest = hr_scalar_decoder.count_shared(&rest, hand, rows - bulk);
    }
    switch (hand) { /* the usual sizes, unrolled */
    case 2:
        return in_rest + count_shared_in_blocks(columns, 2, bulk);
    case 5:
        return in_rest + count_shared_in_blocks(columns, 5, bulk);
    default:
        return in_rest + count_shared_in_blocks(columns, hand, bulk);
    }
}
