/* The small module. It calls nothing that needs a table other than those of hand.h. */
#include "js/exports.h"

#include <handrank/hand.h>

EXPORTED(rankHigh) hr_rank rank_high(size_t count) {
    hr_hand hand = hr_hand_empty();
    for (size_t i = 0; i < count; i++) {
        hand = hr_hand_add(hand, passed_cards[i]);
    }
    return hr_hand_rank(hand);
}
