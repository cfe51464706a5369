/* Part of avx512.c: lines so narrow that one load holds two. Shuffles that cross lanes can pick
 * their letters out and decode them first, which leaves a third as many bytes to transpose. */
#ifndef HANDRANK_LIB_KERNEL_AVX512_LINES_H
#define HANDRANK_LIB_KERNEL_AVX512_LINES_H

#include "lib/kernel/vector/kernel.h"
#include "lib/text/tokenizer.h"

enum { NARROW_WIDTH = VEC_BYTES / 2, NARROW_CARDS = 16, LINES_A_STEP = 16 };

typedef struct {
    vec face_places, suit_places; /* byte 4 * card + line: where that letter is in its load */
    vec expected, compared;       /* for two lines */
    vec_pair faces;               /* by ASCII letter: 4 * face, or 128 and up */
    vec suits;                    /* by the letter's low six bits: the suit, or 128 and up */
} narrow_pattern;

HR_INLINE vec pick_anywhere(vec table, vec index) {
    return (vec)_mm512_permutexvar_epi8(WIDE(index), WIDE(table));
}

/* Unused cards repeat the first, so that they are never at fault. */
HR_INLINE vec letter_places(const uint8_t *places, const hr_line_pattern *pattern) {
    const vec card = counting_up() >> 2;
    const vec_set used =
        where_at_most(everywhere(), card, vec_splat((uint8_t)(pattern->cards - 1)));
    return vec_pick(vec_table(places), vec_only(used, card)) +
           (-(counting_up() & 1) & (uint8_t)pattern->width);
}

HR_INLINE narrow_pattern prepare_narrow(const hr_line_pattern *pattern) {
    /* A place before the second line wraps round, and the minimum leaves it as it was. */
    const vec place_in_line = vec_min(counting_up(), counting_up() - (uint8_t)pattern->width);
    return (narrow_pattern){
        .face_places = letter_places(pattern->face_at, pattern),
        .suit_places = letter_places(pattern->suit_at, pattern),
        .expected = pick_anywhere(vec_load(pattern->expected), place_in_line),
        .compared = pick_anywhere(vec_load(pattern->compared), place_in_line),
        .faces = {(vec_load(hr_face_letters) - 1) << 2, (vec_load(hr_face_letters + 64) - 1) << 2},
        .suits = vec_load(hr_suit_letters + 64) - 1};
}

HR_INLINE vec letters_of_four_lines(vec_pair lines, vec places) {
    const uint64_t third_and_fourth = 0xCCCCCCCCCCCCCCCC;
    return (vec)_mm512_mask_permutexvar_epi8(WIDE(pick_anywhere(lines.first, places)),
                                             third_and_fourth, WIDE(places), WIDE(lines.second));
}

/* Byte 4 * card + line. Gathers in `differences` the bits that are not as expected. */
HR_INLINE vec cards_of_four_lines(const narrow_pattern *pattern, const char *text, size_t width,
                                  vec *differences) {
    prefetch(ahead_of(text), 1);
    prefetch(ahead_of(text + 2 * width), 1);
    const vec_pair lines = {load_once(text), load_once(text + 2 * width)};
    *differences |= (lines.first ^ pattern->expected) | (lines.second ^ pattern->expected);
    const vec faces = (vec)_mm512_permutex2var_epi8(
        WIDE(pattern->faces.first), WIDE(letters_of_four_lines(lines, pattern->face_places)),
        WIDE(pattern->faces.second));
    return faces |
           pick_anywhere(pattern->suits, letters_of_four_lines(lines, pattern->suit_places));
}

/* After the zips, lane L of by_card[k] holds card 4 * L + k of all sixteen lines. */
HR_INLINE void store_sixteen_lines(const vec fours[4], const hr_columns *columns, size_t cards,
                                   size_t first) {
    const vec_pair early = vec_zip(fours[0], fours[1], 4);
    const vec_pair late = vec_zip(fours[2], fours[3], 4);
    const vec_pair low = vec_zip(early.first, late.first, 8);
    const vec_pair high = vec_zip(early.second, late.second, 8);
    vec by_card[] = {low.first, low.second, high.first, high.second};
    HR_UNROLL
    for (size_t card = 0; card < NARROW_CARDS; card++) {
        if (card == cards) {
            return;
        }
        memcpy(columns->at[card] + first, (const char *)&by_card[card % 4] + card / 4 * 16, 16);
    }
}

static size_t decode_narrow_lines(const hr_line_pattern *pattern, const char *text, size_t length,
                                  size_t most, const hr_columns *columns) {
    const size_t width = pattern->width;
    const size_t cards = pattern->cards;
    if (width > NARROW_WIDTH || cards > NARROW_CARDS) {
        return vector_decoder.decode_lines(pattern, text, length, most, columns);
    }
    const narrow_pattern narrow = prepare_narrow(pattern);
    const size_t bulk = rows_in_blocks(most, width, VEC_BYTES, length);
    size_t done = 0;
    for (; done < bulk; done += LINES_A_STEP) {
        vec fours[4];
        vec differences = {0};
        HR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            fours[i] =
                cards_of_four_lines(&narrow, text + (done + 4 * i) * width, width, &differences);
        }
        const vec_set fit = where_no_bits(everywhere(), differences, narrow.compared);
        const vec all_cards = fours[0] | fours[1] | fours[2] | fours[3];
        if (bits_outside(where_no_bits(fit, all_cards, vec_splat(0x80))) != 0) {
            break;
        }
        store_sixteen_lines(fours, columns, cards, done);
    }
    return finish_lines(pattern, text, length, most, columns, done);
}

#endif
