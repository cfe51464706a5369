/* Reads the cards in a column of cells. Each byte of a vector follows one cell, with a position of
 * its own, so the code reads as a parser of one cell would. A step for a rarer spelling runs only
 * in the blocks where some cell needs it. scalar_cells.c is its slow twin. */
#pragma once

#include "lib/kernel/vector/decode.h"

enum { LANE_BYTES = 16 };

/* The first 8 or 16 bytes of a block's cells, one vector for each position. */
HR_INLINE void load_cells(const char *text, const uint16_t *starts, size_t count,
                          uintptr_t upcoming, vec *bytes) {
    vec left[8];
    vec right[8];
    HR_UNROLL
    for (size_t i = 0; i < 8; i++) {
        prefetch(upcoming + i * 2 * VEC_BYTES, 2 * VEC_BYTES);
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

/* Inlined, these would make the compiler work out every address in advance, and spill them all. */
SHARED_STEP void load_eight_bytes(const char *text, const uint16_t *starts, uintptr_t upcoming,
                                  vec *bytes) {
    load_cells(text, starts, 8, upcoming, bytes);
}

SHARED_STEP void load_sixteen_bytes(const char *text, const uint16_t *starts, uintptr_t upcoming,
                                    vec *bytes) {
    load_cells(text, starts, LANE_BYTES, upcoming, bytes);
}

HR_INLINE bool is_any(vec_set cells) {
    return bits_of(cells) != 0;
}

HR_INLINE vec_set where_byte(vec_set among, vec v, uint8_t byte) {
    return where_equal(among, v, vec_splat(byte));
}

HR_INLINE vec_set where_any_bit(vec_set among, vec v, uint8_t bits) {
    return among & ~where_no_bits(everywhere(), v, vec_splat(bits));
}

typedef struct {
    const vec *bytes; /* by position, up to and including `last` */
    size_t last;
    vec lengths, at;
    vec byte;     /* at each cell's position, or 0 unless the cell is open */
    vec_set open; /* the cells that have neither ended nor failed */
    vec_set failed;
    size_t least, most; /* bounds on the open cells' positions, which are usually all the same */
} cursor;

HR_INLINE void fail(cursor *in, vec_set cells) {
    in->failed |= cells;
    in->open &= ~cells;
}

HR_INLINE void fetch_bytes(cursor *in) {
    vec found = in->bytes[in->least];
    for (size_t at = in->least + 1; HR_UNLIKELY(at <= in->most); at++) {
        found = vec_choose(where_byte(everywhere(), in->at, (uint8_t)at), in->bytes[at], found);
    }
    in->byte = vec_only(in->open, found);
}

/* Moves these open cells on by a byte. */
HR_INLINE void step(cursor *in, vec_set cells) {
    const bool all_move = !is_any(in->open & ~cells);
    in->at = vec_count_up(cells, in->at);
    in->open = where_different(in->open, in->at, in->lengths);
    in->most += in->most < in->last;
    if (!HR_UNLIKELY(!all_move)) {
        in->least += in->least < in->last;
    } else {
        in->least += !is_any(where_byte(in->open, in->at, (uint8_t)in->least));
        in->most -= !is_any(where_byte(in->open, in->at, (uint8_t)in->most));
    }
    fetch_bytes(in);
}

/* Those of the cells that start the text must have all of it. Returns them. */
HR_INLINE vec_set take_text(cursor *in, vec_set cells, const char *text) {
    cells = where_byte(cells, in->byte, (uint8_t)*text);
    while (*text != '\0' && is_any(cells)) {
        fail(in, where_different(cells, in->byte, vec_splat((uint8_t)*text++)));
        cells &= ~in->failed;
        step(in, cells);
    }
    return cells;
}

/* Passes over what stands between cards, and returns the kinds of its bytes. */
HR_INLINE vec take_gap(cursor *in) {
    vec gap = {0};
    for (;;) {
        const vec kinds = vec_pick_by_nibble(vec_table(hr_gaps_by_low_nibble), in->byte) &
                          vec_pick(vec_table(hr_gaps_by_high_nibble), in->byte >> 4);
        const vec_set in_gap = where_any_bit(in->open, kinds, UINT8_MAX);
        if (!is_any(in_gap)) {
            return gap;
        }
        in->failed |= where_any_bit(in_gap, gap & kinds, HR_GAP_ONLY_ONCE);
        gap |= kinds;
        step(in, in_gap);
    }
}

HR_INLINE vec take_face(cursor *in, vec_set cells) {
    vec faces = decode_faces(in->byte);
    const vec_set others = cells & ~where_at_most(everywhere(), faces, vec_splat(HR_ACE));
    if (HR_UNLIKELY(is_any(others))) {
        const vec_set ones = take_text(in, others, "1");
        fail(in, others & ~where_byte(ones, in->byte, '0'));
        faces = vec_choose(others, vec_splat(HR_TEN), faces);
    }
    step(in, cells & in->open);
    return faces;
}

/* The symbols are U+2660 to U+2667: spade, heart, diamond, club, and the same in the other colour.
 */
HR_INLINE vec take_suit(cursor *in, vec_set cells, bool has_escapes) {
    vec wrong = {0};
    vec suits = decode_suits(in->byte, &wrong);
    const vec_set others = where_any_bit(cells, wrong, UINT8_MAX);
    if (!HR_UNLIKELY(is_any(others))) {
        step(in, cells);
        return suits;
    }
    const vec_set plain = take_text(in, others, "\xE2\x99");
    const vec_set escaped =
        has_escapes ? take_text(in, others & ~plain & in->open, "\\u266") : nowhere();
    const vec_set symbols =
        where_byte(plain, in->byte & 0xF8, 0xA0) | where_byte(escaped, in->byte & 0xF8, '0');
    fail(in, others & ~symbols);
    suits = vec_choose(others, ~in->byte & 3, suits);
    step(in, cells & in->open);
    take_text(in, symbols, HR_EMOJI_SELECTOR);
    return suits;
}

HR_INLINE vec take_card(cursor *in, vec_set suit_first, bool has_escapes) {
    const vec_set cells = in->open;
    vec suits;
    vec faces;
    if (!HR_UNLIKELY(is_any(suit_first))) {
        faces = take_face(in, cells);
        suits = take_suit(in, cells & ~in->failed, has_escapes);
    } else {
        suits = take_suit(in, cells & suit_first, has_escapes);
        faces = take_face(in, cells & ~in->failed);
        suits = vec_choose(suit_first, suits,
                           take_suit(in, cells & ~suit_first & ~in->failed, has_escapes));
    }
    faces += faces;
    return (faces + faces) | suits;
}

HR_INLINE vec take_number(cursor *in) {
    const vec_set cells = in->open;
    vec numbers = in->byte - '0';
    fail(in, cells & ~where_at_most(everywhere(), numbers, vec_splat(9)));
    step(in, in->open);
    const vec_set have_two = where_at_most(in->open, in->byte - '0', vec_splat(9));
    const vec tens = vec_pick_by_nibble(VEC_TABLE(0, 10, 20, 30, 40, 50, 60, 70, 80, 90), numbers);
    numbers = vec_choose(have_two, tens + (in->byte - '0'), numbers);
    step(in, have_two);
    take_text(in, cells, ".0");
    fail(in, cells & ~where_at_most(everywhere(), numbers, vec_splat(HR_DECK - 1)));
    return numbers;
}

/* The cells whose gap before this card, which is not the first, is not as hr_card_cells says. */
HR_INLINE vec_set find_bad_gaps(const hr_card_cells *cells, size_t card, vec_set among,
                                vec first_gap, vec gap) {
    const vec_set parted = where_any_bit(among, gap, (uint8_t)~HR_GAP_DASH);
    vec_set good = cells->are_numbers ? where_no_bits(parted, gap, vec_splat(HR_GAP_DASH))
                                      : among & ~where_any_bit(parted, gap, HR_GAP_DASH);
    if (cells->groups_from > 1) {
        const vec_set alike =
            where_no_bits(where_equal(among, gap, first_gap), gap, vec_splat(HR_GAP_GROUPS));
        good &= card < cells->groups_from
                    ? alike
                    : alike | where_no_bits(parted, first_gap, vec_splat(HR_GAP_QUOTE));
    }
    return among & ~good;
}

/* Returns the cells that it cannot read. */
HR_INLINE vec_set read_cells(const hr_card_cells *cells, cursor *in, size_t room, hr_card *cards) {
    fetch_bytes(in);
    vec gap = take_gap(in);
    vec first_gap = gap;
    in->failed |= where_any_bit(everywhere(), gap, HR_GAP_DASH);
    const vec_set suit_first =
        where_different(in->open, in->byte, vec_splat('1')) &
        ~where_at_most(everywhere(), decode_faces(in->byte), vec_splat(HR_ACE));
    for (size_t card = 0; card < room; card++) {
        first_gap = card == 1 ? gap : first_gap;
        if (card > 0) {
            in->failed |= find_bad_gaps(cells, card, in->open, first_gap, gap);
        }
        const vec_set present = in->open;
        const vec found =
            cells->are_numbers ? take_number(in) : take_card(in, suit_first, cells->has_escapes);
        vec_store(cards + card * HR_INDEX_ROWS, vec_choose(present, found, vec_splat(HR_NO_CARD)));
        gap = take_gap(in);
        in->failed |= where_any_bit(~in->open, gap, HR_GAP_DASH);
    }
    return in->failed | in->open;
}

/* Transposes as many bytes as the longest cell has, and returns that number, rounded up. */
HR_INLINE size_t transpose_cells(const char *text, const uint16_t *starts, uintptr_t upcoming,
                                 vec lengths, vec *bytes) {
    if (bits_outside(where_at_most(everywhere(), lengths, vec_splat(8))) == 0) {
        load_eight_bytes(text, starts, upcoming, bytes);
        return 8;
    }
    size_t loaded = 0;
    do {
        load_sixteen_bytes(text + loaded, starts, upcoming, bytes + loaded);
        loaded += LANE_BYTES;
    } while (bits_outside(where_at_most(everywhere(), lengths, vec_splat((uint8_t)loaded))) != 0);
    return loaded;
}

/* Cells that are too long, or too near the end of the text for the loads, get an empty stand-in and
 * are returned. So are those past the last. */
HR_INLINE vec_set place_cells(const hr_card_cells *cells, size_t first, uint16_t *starts,
                              vec *lengths) {
    const size_t room = cells->readable - HR_CELL_BYTES;
    const vec16 last_start = (vec16){0} + (uint16_t)(room < UINT16_MAX ? room : UINT16_MAX);
    vec16 sizes[2];
    HR_UNROLL
    for (size_t half = 0; half < 2; half++) {
        const size_t at = first + half * VEC_BYTES / 2;
        const vec16 own = (vec16)vec_load(cells->starts + at);
        const vec16 safe = vec16_min(own, last_start);
        const vec16 size = (vec16)vec_load(cells->ends + at) - own;
        sizes[half] = vec16_min(size | (vec16)(own != safe), (vec16){0} + UINT8_MAX);
        vec_store(starts + half * VEC_BYTES / 2, (vec)safe);
    }
    const vec narrowed = vec_narrow(sizes[0], sizes[1]);
    const size_t count = cells->count - first;
    const vec_set taken = where_at_most(
        where_at_most(everywhere(), narrowed, vec_splat(HR_CELL_BYTES)), counting_up(),
        vec_splat((uint8_t)(count < VEC_BYTES ? count - 1 : VEC_BYTES)));
    *lengths = vec_only(taken, narrowed);
    return ~taken;
}

static void decode_cells(const hr_card_cells *cells, size_t room, hr_card *cards, uint8_t *unread) {
    if (cells->readable < HR_CELL_BYTES) {
        hr_scalar_cells.decode(cells, room, cards, unread);
        return;
    }
    const hr_card_cells own = *cells; /* which stores of cards cannot change */
    for (size_t first = 0; first < own.count; first += VEC_BYTES) {
        uint16_t starts[VEC_BYTES];
        vec bytes[HR_CELL_BYTES + 1];
        cursor in = {.bytes = bytes};
        const vec_set left_out = place_cells(&own, first, starts, &in.lengths);
        const uintptr_t upcoming =
            own.upcoming != 0 ? own.upcoming + first * HR_UPCOMING_CELL_BYTES : (uintptr_t)bytes;
        in.last = transpose_cells(own.text, starts, upcoming, in.lengths, bytes);
        bytes[in.last] = (vec){0};
        in.open = where_any_bit(everywhere(), in.lengths, UINT8_MAX);
        vec_store(unread + first,
                  vec_only(read_cells(&own, &in, room, cards + first), vec_splat(1)));
        for (uint64_t rest = bits_of(left_out); rest != 0; rest &= rest - 1) {
            const size_t row = first + (size_t)__builtin_ctzll(rest);
            if (row >= own.count) {
                break;
            }
            unread[row] = !hr_read_cell(cells, row, room, cards + row);
        }
    }
}
