/* Indexes that cover flushes too, with no branch, and a board's share of them done once. They lead
 * into a table by faces that has the flushes before it. */
#pragma once

#include "lib/kernel/vector/steps.h"

HR_INLINE const hr_rank *flushes_and_faces(const hr_order *order, unsigned count) {
    _Static_assert(HR_FLUSH_OFFSET == HR_FACE_MASKS, "index_of_faces steps over the flushes");
    return order->by_faces[count - 5] - HR_FACE_MASKS;
}

/* The cards of the only suit that can make a flush: 13 bits of faces, and then their number. */
typedef struct {
    vec suit, low, high;
} suited_cards;

HR_INLINE vec majority(vec a, vec b, vec c) {
    return (a & b) | (c & (a | b));
}

/* For a board, or a hand less two cards. A flush needs most of these, so a vote on each of the two
 * bits finds its suit. */
HR_INLINE suited_cards likely_suit(const vec *cards, unsigned count) {
    const vec votes = count < 5 ? majority(cards[0], cards[1], cards[2])
                                : majority((cards[0] & cards[1]) | (cards[2] & cards[3]),
                                           (cards[0] | cards[1]) & (cards[2] | cards[3]), cards[4]);
    return (suited_cards){votes & 3, {0}, {0}};
}

/* The entry for each card's face, counted from the ace down after three unused ones, and 0 for a
 * card of another suit. */
HR_INLINE vec pick_if_suited(vec by_face, vec cards, vec suit) {
#ifdef VEC_CROSSES_LANES
    /* A table of the whole deck in which only clubs count. The XOR makes a club of each match. */
    const vec deck = counting_up();
    return pick_anywhere(vec_pick(by_face, (15 - (deck >> 2)) | (vec)((deck & 3) != 0)),
                         cards ^ suit);
#else
    /* A match turns 240 + face into 15 - face, and the rest pick nothing. */
    return vec_pick(by_face, ((vec)((vec16)cards >> 2) | 240) ^ (vec)((cards & 3) == suit));
#endif
}

HR_INLINE suited_cards add_suited(suited_cards suited, const vec *cards, unsigned count) {
    const vec low = VEC_TABLE(0, 0, 0, 0, 0, 0, 0, 0, 128, 64, 32, 16, 8, 4, 2, 1);
    const vec high = VEC_TABLE(0, 0, 0, 48, 40, 36, 34, 33, 32, 32, 32, 32, 32, 32, 32, 32);
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        suited.low += pick_if_suited(low, cards[i], suited.suit);
        suited.high += pick_if_suited(high, cards[i], suited.suit);
    }
    return suited;
}

/* It means nothing for an invalid hand, and may lie outside the table. */
HR_INLINE vec_words index_with_flushes(const vec *sorted_faces, unsigned count,
                                       suited_cards suited) {
    const vec_set no_flush = where_at_most(everywhere(), suited.high, vec_splat(5 * 32 - 1));
    const vec high = (suited.high & 31) | marks_of(no_flush);
    return lesser_words(vec_widen(suited.low, high),
                        index_of_faces(sorted_faces, count, everywhere()));
}

/* Entry 0 of every table is rank 0. As the last step, this keeps the checks off the longest path.
 */
HR_INLINE vec_words only_valid(vec_words index, vec_set valid) {
    const vec keep = marks_of(valid);
    const vec_words kept = vec_widen(keep, keep);
    return (vec_words){index.first & kept.first, index.second & kept.second};
}

typedef struct {
    vec faces[HR_MAX_BOARD]; /* sorted */
    suited_cards suited;
} board_block;

/* Each place takes the least of: the board's face there, and what one or both new faces push up. */
HR_INLINE void merge_two(const vec *board, unsigned count, vec lower, vec higher, vec *merged) {
    HR_UNROLL
    for (unsigned i = 0; i < count + 2; i++) {
        const vec after_one = i == 0 ? lower : vec_max(lower, board[i <= count ? i - 1 : 0]);
        const vec after_two = i < 2 ? higher : vec_max(higher, board[i - 2]);
        const vec pushed = i == 0      ? after_one
                           : i > count ? after_two
                                       : vec_min(after_one, after_two);
        merged[i] = i < count ? vec_min(pushed, board[i]) : pushed;
    }
}

HR_INLINE vec_words index_on_board(const board_block *board, unsigned count, const vec hand[2]) {
    vec own[2];
    vec merged[HR_MAX_ANY_CARDS];
    take_faces(hand, 2, everywhere(), own);
    sort_cards(own, 2);
    merge_two(board->faces, count, own[0], own[1], merged);
    return index_with_flushes(merged, count + 2, add_suited(board->suited, hand, 2));
}
