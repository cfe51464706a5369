/* What the rules pay in a played hand, whether the file agrees, and what an all-in was worth. */
#pragma once

#include "rows/history/hand.h"

#include <handrank/showdown.h>

/* For a hand that passed check_hand. Sets each seat's `due`, and the hand's `audit`. */
void audit_hand(played_hand *hand);

/* After that, sets each seat's `expected`. False if there is no memory. */
bool adjust_for_luck(played_hand *hand, hr_payout_cache *cache);

/* Says who was paid what in a hand whose audit is wrong. */
void explain_audit(const played_hand *hand, char *reason, size_t size);
