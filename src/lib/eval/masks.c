/* Ranking hands that are held as masks, in the layout of hr_tally_bit. */
#include "lib/kernel/scalar.h"

#include <handrank/eval.h>

#define STRAY_BITS UINT64_C(0xE000E000E000E000)

static hr_rank rank_card_by_card(hr_game game, uint64_t mask) {
    const hr_rules *rules = hr_rules_of(game);
    if (rules == NULL || rules->play == HR_PLAY_TWO_AND_THREE || rules->play == HR_PLAY_BADUGI) {
        return 0;
    }
    hr_card cards[HR_MAX_HAND];
    size_t count = 0;
    for (; mask != 0 && count < HR_MAX_HAND; mask &= mask - 1) {
        cards[count++] = hr_first_tally_card(mask);
    }
    return mask == 0 ? hr_eval(game, cards, count) : 0;
}

/* Whether the game ranks a mask just as hr_hand_rank would. */
static bool ranks_as_high(hr_game game) {
    return game == HR_GAME_HIGH || game == HR_GAME_HOLDEM || game == HR_GAME_STUD8;
}

/* Of up to seven cards with a flush. The shorter suits give 0. */
HR_INLINE hr_rank rank_flush(uint64_t mask) {
    __asm__("" : "+r"(mask)); /* or the compiler keeps each suit in a register for this */
    const hr_rank *flushes = hr_orders[HR_ORDER_HIGH].by_mask;
    return flushes[hr_suit_faces(mask, 0)] | flushes[hr_suit_faces(mask, 1)] |
           flushes[hr_suit_faces(mask, 2)] | flushes[hr_suit_faces(mask, 3)];
}

/* A look-up for each suit takes the place of one for each card. */
HR_INLINE hr_rank rank_high(uint64_t mask) {
    if (HR_UNLIKELY(mask & STRAY_BITS)) {
        return 0;
    }
    const hr_hand hand = {.key = hr_suit_keys[(uint16_t)mask] + hr_suit_keys[(uint32_t)mask >> 16] +
                                 hr_suit_keys[(uint16_t)(mask >> 32)] + hr_suit_keys[mask >> 48]};
    if (HR_HAND_RARELY_(hand.key & (HR_HAND_FLUSH_ | HR_HAND_TOO_MANY_))) {
        return (hand.key & HR_HAND_TOO_MANY_) != 0 ? 0 : rank_flush(mask);
    }
    return hr_hand_plain_(hand);
}

/* Apart, so that it has the registers to itself. */
__attribute__((noinline)) static void rank_many_high(const uint64_t *masks, size_t hands,
                                                     hr_rank *ranks) {
    for (size_t i = 0; i < hands; i++) {
        ranks[i] = rank_high(masks[i]);
    }
}

hr_rank hr_eval_mask(hr_game game, uint64_t mask) {
    return ranks_as_high(game) ? rank_high(mask) : rank_card_by_card(game, mask);
}

size_t hr_eval_masks(hr_game game, const uint64_t *masks, size_t hands, hr_rank *ranks) {
    enum { STRETCH = 2048 }; /* still in cache when they are counted */
    if (masks == NULL || ranks == NULL) {
        return hr_all_invalid(hands, ranks);
    }
    size_t invalid = 0;
    for (size_t done = 0; done < hands; done += STRETCH) {
        const size_t end = hands - done < STRETCH ? hands : done + STRETCH;
        if (ranks_as_high(game)) {
            rank_many_high(masks + done, end - done, ranks + done);
        } else {
            for (size_t i = done; i < end; i++) {
                ranks[i] = rank_card_by_card(game, masks[i]);
            }
        }
        invalid += hr_count_invalid(ranks + done, end - done);
    }
    return invalid;
}
