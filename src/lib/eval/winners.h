/* Who wins each of many deals. */
#pragma once

#include <handrank/base.h>

/* ranks[seat][row] is a seat's rank, for up to 64 seats. Stores for each row a mask of the seats
 * with the best one. A rank of 0 or HR_NO_LOW is out of the deal, so a mask can be empty. */
void hr_find_winners(const hr_rank *const *ranks, size_t seats, size_t rows, uint64_t *winners);
