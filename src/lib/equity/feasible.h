#ifndef HANDRANK_LIB_EQUITY_FEASIBLE_H
#define HANDRANK_LIB_EQUITY_FEASIBLE_H

#include "lib/equity/range.h"

/* Whether each of up to ten players can have a combination, with no card dealt twice. */
bool hr_ranges_leave_a_deal(const hr_range *ranges, unsigned players);

#endif
