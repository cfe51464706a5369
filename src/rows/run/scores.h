/* The operation on card columns: rank every hand, judge pairs, and find the rows that fail. */
#pragma once

#include "rows/write/writer.h"

/* Fills `out`, and returns whether every row is valid. If not, `out->is_bad` says which. */
bool score_batch(const row_format *format, const hr_kernel *kernel, const batch *rows,
                 batch_scores *out);

/* How many of these valid rows have a card in both of their two hands. */
size_t count_shared_cards(const hr_kernel *kernel, const batch *rows, size_t from, size_t to);

/* Judges rows that lie one after another in memory. Returns how many are HR_INVALID. */
size_t compare_rows(const row_format *format, row_shape shape, const hr_card *cards, size_t count,
                    uint8_t *verdicts);
