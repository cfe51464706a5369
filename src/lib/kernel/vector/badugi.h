/* Badugi: the best subset of the cards that has no face and no suit twice. */
#pragma once

#include "lib/kernel/vector/board.h"

enum { MOST_BADUGI_CARDS = 5 };

/* A subset's score has a bit for each face, with the ace lowest, and above them the number of cards
 * that it is short of four. So the least score is the best hand. */
HR_INLINE vec_words score_of_card(vec face) {
    const vec low = VEC_TABLE(2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 1);
    const vec high = VEC_TABLE(0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 0);
    return vec_widen(vec_pick(low, face), vec_pick(high, face) - HR_FACE_MASKS / 256);
}

/* The score's faces, with the ace back on top. */
HR_INLINE vec16 faces_of_score(vec16 score) {
    return (score >> 1 & (HR_FACE_MASKS / 2 - 1)) | (score & 1) << HR_ACE;
}

HR_INLINE vec_words words_outside(vec_set hands) {
    const vec outside = ~marks_of(hands);
    return vec_widen(outside, outside);
}

/* Returns a bit for each invalid hand. */
HR_INLINE uint64_t rank_badugi_block(const hr_order *order, vec *cards, unsigned count,
                                     hr_rank *ranks) {
    sort_cards(cards, count);
    const vec_set valid = sound_if_sorted(everywhere(), cards, count, 0);
    vec faces[MOST_BADUGI_CARDS];
    take_faces(cards, count, everywhere(), faces);

    /* By subset, a bit a card. */
    vec_words scores[1 << MOST_BADUGI_CARDS];
    vec_set plays[1 << MOST_BADUGI_CARDS];
    scores[0].first = scores[0].second = (vec16){0} + HR_SUITS * HR_FACE_MASKS;
    plays[0] = everywhere();
    vec_words best = scores[0];
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        const vec_words card = score_of_card(faces[i]);
        HR_UNROLL
        for (unsigned without = 0; without < 1U << i; without++) {
            const unsigned with = without | 1U << i;
            plays[with] = plays[without];
            if (without != 0) { /* the card must go with the first of the others, and the rest */
                const unsigned first = (unsigned)__builtin_ctz(without);
                plays[with] &= plays[with ^ 1U << first];
                plays[with] = where_different(plays[with], faces[i], faces[first]);
                plays[with] = where_different(plays[with], cards[i] & 3, cards[first] & 3);
            }
            scores[with] = (vec_words){scores[without].first + card.first,
                                       scores[without].second + card.second};
            const vec_words clash = words_outside(plays[with]);
            best = lesser_words(best, (vec_words){scores[with].first | clash.first,
                                                  scores[with].second | clash.second});
        }
    }
    vec_store_words(
        ranks,
        only_valid((vec_words){faces_of_score(best.first), faces_of_score(best.second)}, valid));
    look_up(order->by_mask, ranks);
    return bits_outside(valid);
}
