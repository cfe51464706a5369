/* Two ranges on a known flop, one finished board at a time. The holdings are sorted by rank, and a
 * sweep from the worst keeps the weight that it has passed: in all, and for each card. Suits seldom
 * matter, so it takes up to 16 holdings of the same two faces in one step. */
#pragma once

#include "lib/equity/job.h"
#include "lib/equity/spot.h"

/* Fills the spot's `holdings`, for two players on a board of three cards or more. With
 * `as_it_stands`, no more cards come. */
hr_status hr_sweep_boards(const hr_spot *spot, bool as_it_stands, hr_job *job, hr_error *error);
