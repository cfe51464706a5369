/* The AVX-512 kernel, for processors with VBMI2 (Ice Lake, Zen 4 and later): the operations that
 * vector/kernel.h asks for. */
#include "lib/core/tally.h"

#include <immintrin.h>

#define VEC_BYTES 64
#define VEC_SET_TYPE __mmask64
#define VEC_CROSSES_LANES
#define NARROWER_RANKER (hr_avx2_kernel.rank)
#include "lib/kernel/vector/types.h"

#define WIDE(v) ((__m512i)(v))

HR_INLINE __m128i load_lane(const uint8_t *bytes) {
    return _mm_loadu_si128((const __m128i *)bytes);
}

HR_INLINE vec vec_load_lanes(const uint8_t *first, size_t lane_stride) {
    __m512i lanes = _mm512_castsi128_si512(load_lane(first));
    lanes = _mm512_inserti32x4(lanes, load_lane(first + lane_stride), 1);
    lanes = _mm512_inserti32x4(lanes, load_lane(first + 2 * lane_stride), 2);
    return (vec)_mm512_inserti32x4(lanes, load_lane(first + 3 * lane_stride), 3);
}

HR_INLINE vec vec_table(const uint8_t entries[16]) {
    return (vec)_mm512_broadcast_i32x4(load_lane(entries));
}

HR_INLINE vec vec_pick(vec table, vec index) {
    return (vec)_mm512_shuffle_epi8(WIDE(table), WIDE(index));
}

HR_INLINE vec vec_pick_by_nibble(vec table, vec index) {
    return vec_pick(table, index);
}

HR_INLINE vec vec_min(vec a, vec b) {
    return (vec)_mm512_min_epu8(WIDE(a), WIDE(b));
}

HR_INLINE vec vec_max(vec a, vec b) {
    return (vec)_mm512_max_epu8(WIDE(a), WIDE(b));
}

HR_INLINE vec16 vec16_min(vec16 a, vec16 b) {
    return (vec16)_mm512_min_epu16(WIDE(a), WIDE(b));
}

HR_INLINE vec16 vec_join_bytes(vec pairs, uint8_t radix) {
    return (vec16)_mm512_maddubs_epi16(WIDE(pairs), _mm512_set1_epi16((short)(radix << 8 | 1)));
}

HR_INLINE vec_pair vec_zip(vec a, vec b, unsigned element_bytes) {
    const __m512i x = WIDE(a);
    const __m512i y = WIDE(b);
    switch (element_bytes) {
    case 1:
        return (vec_pair){(vec)_mm512_unpacklo_epi8(x, y), (vec)_mm512_unpackhi_epi8(x, y)};
    case 2:
        return (vec_pair){(vec)_mm512_unpacklo_epi16(x, y), (vec)_mm512_unpackhi_epi16(x, y)};
    case 4:
        return (vec_pair){(vec)_mm512_unpacklo_epi32(x, y), (vec)_mm512_unpackhi_epi32(x, y)};
    default:
        return (vec_pair){(vec)_mm512_unpacklo_epi64(x, y), (vec)_mm512_unpackhi_epi64(x, y)};
    }
}

HR_INLINE void vec_store_words(uint16_t *out, vec_words words) {
    const __m512i front = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
    const __m512i back = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
    _mm512_storeu_si512(out,
                        _mm512_permutex2var_epi64(WIDE(words.first), front, WIDE(words.second)));
    _mm512_storeu_si512(out + 32,
                        _mm512_permutex2var_epi64(WIDE(words.first), back, WIDE(words.second)));
}

HR_INLINE vec_set everywhere(void) {
    return UINT64_MAX;
}

HR_INLINE vec_set where_different(vec_set among, vec a, vec b) {
    return _mm512_mask_cmpneq_epu8_mask(among, WIDE(a), WIDE(b));
}

HR_INLINE vec_set where_at_most(vec_set among, vec a, vec limit) {
    return _mm512_mask_cmple_epu8_mask(among, WIDE(a), WIDE(limit));
}

HR_INLINE vec_set where_no_bits(vec_set among, vec a, vec bits) {
    return _mm512_mask_testn_epi8_mask(among, WIDE(a), WIDE(bits));
}

HR_INLINE vec vec_only(vec_set hands, vec v) {
    return (vec)_mm512_maskz_mov_epi8(hands, WIDE(v));
}

HR_INLINE uint64_t bits_of(vec_set hands) {
    return hands;
}

HR_INLINE void vec_store_picked_eight(char *out, const uint8_t *eight, const uint8_t order[8]) {
    const __m128i bytes = _mm_loadl_epi64((const __m128i *)eight);
    _mm_storel_epi64((__m128i *)out,
                     _mm_shuffle_epi8(bytes, _mm_loadl_epi64((const __m128i *)order)));
}

/* The compiler would load it again for each use, and these loads straddle cache lines. */
HR_INLINE vec load_once(const void *bytes) {
    vec v = vec_load(bytes);
#ifdef __AVX512F__ /* emulation has no such register */
    __asm__("" : "+v"(v));
#endif
    return v;
}

/* Loads 64 rows of an odd stride. Each byte place then holds every position once, in some vector,
 * so rotating each place's bytes among the vectors leaves one position in each. */
HR_INLINE void load_by_position(const uint8_t *rows, size_t stride, vec by_position[16]) {
    HR_UNROLL
    for (size_t i = 0; i < stride; i++) {
        by_position[i * VEC_BYTES % stride] = load_once(rows + i * VEC_BYTES);
    }
    HR_UNROLL
    for (size_t step = 1; step < stride; step *= 2) {
        uint64_t moving = 0;
        _Pragma("GCC unroll 64") for (size_t place = 0; place < VEC_BYTES; place++) {
            moving |= (uint64_t)((place % stride & step) != 0) << place;
        }
        vec rotated[16];
        HR_UNROLL
        for (size_t i = 0; i < stride; i++) {
            const vec arriving = by_position[(i + stride - step) % stride];
            rotated[i] = (vec)_mm512_mask_blend_epi8(moving, WIDE(by_position[i]), WIDE(arriving));
        }
        HR_UNROLL
        for (size_t i = 0; i < stride; i++) {
            by_position[i] = rotated[i];
        }
    }
}

/* One shuffle puts each position's bytes in the order of their rows. A row of twice an odd stride
 * is loaded as two. */
HR_INLINE bool vec_load_short_rows(const uint8_t *rows, size_t stride, vec columns[16]) {
    if (stride % 4 == 0) {
        return false;
    }
    const size_t odd = stride % 2 != 0 ? stride : stride / 2;
    vec front[16];
    vec back[16];
    load_by_position(rows, odd, front);
    if (odd != stride) {
        load_by_position(rows + odd * VEC_BYTES, odd, back);
    }
    HR_UNROLL
    for (size_t i = 0; i < stride; i++) {
        const vec place = (counting_up() * (uint8_t)stride + (uint8_t)i) & 63;
        const vec place_in_two = place | (counting_up() & 32) << 1;
        columns[i] =
            (vec)(odd == stride ? _mm512_permutexvar_epi8(WIDE(place), WIDE(front[i]))
                                : _mm512_permutex2var_epi8(WIDE(front[i % odd]), WIDE(place_in_two),
                                                           WIDE(back[i % odd])));
    }
    return true;
}

#include "lib/kernel/avx512/cells.h"
#include "lib/kernel/vector/kernel.h"
#include "lib/text/tokenizer.h"

/* Lines so narrow that one load holds two. Shuffles that cross lanes can pick their letters out and
 * decode them first, which leaves a third as many bytes to transpose. */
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

static const hr_decoder decoder = {decode_narrow_lines, shorten_tens, split_rows, count_shared,
                                   &vector_cells};

const hr_kernel hr_avx512_kernel = {"avx512", &vector_ranker, &decoder};
