/* The classes of hand that evaluators most often get wrong. */
#pragma once

#include "lib/core/tables.h"

/* An ace with the deck's four lowest faces, suited or not, whatever the game makes of it. */
bool is_wheel(const hr_order *order, hr_rank rank);

/* Five faces in a row only if the ace joins the king to the lowest face, as in Q-K-A-2-3. */
bool is_wrap_around(const hr_order *order, hr_rank rank);

/* Whether five of these cards are such, though others may play. */
bool holds_wrap_around(const hr_order *order, const hr_card *cards, size_t count);

/* HR_CATEGORY_INVALID for no low. */
static inline hr_category category_in(const hr_order *order, hr_rank rank) {
    return (hr_category)order->classes[rank <= order->ranks ? rank : 0].category;
}

/* Where two classes' faces first differ; the shorter one's size if nowhere. */
unsigned first_difference(const hr_class *one, const hr_class *other);
