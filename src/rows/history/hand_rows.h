/* The table of hands: a row for each hand and player. */
#pragma once

#include "rows/history/table.h"

extern const history_columns hand_columns;

/* A row for each seat whose bit is set. */
void add_hand_rows(const played_hand *hand, uint32_t seats, table_style style, buffer *out);

/* The one row that stands for a bad hand: its site and id if they were read, and "invalid". */
void add_invalid_row(const played_hand *hand, table_style style, buffer *out);
