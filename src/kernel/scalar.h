/* Ranking one hand. */
#ifndef HANDRANK_KERNEL_SCALAR_H
#define HANDRANK_KERNEL_SCALAR_H

#include "core/games.h"

/* `cards` is the hand and then its board. */
hr_rank hr_scalar_rank(const hr_scoring *scoring, const hr_card *cards);

#endif
