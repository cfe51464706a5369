/* Splits a showdown's line into fields for the seats and the board, and sets aside the antes and
 * the rake. */
#pragma once

#include "rows/read/showdown.h"

typedef struct {
    enum { NO_AMOUNT, AMOUNT_STATED, AMOUNT_UNDER_HEADER } place; /* stated is as in "rake=1" */
    cell text;                                                    /* in the line's own text */
} amount_field;

typedef struct {
    word_list list;      /* each word's `cell` is the number of its field */
    size_t board_field;  /* if a header says; otherwise NOWHERE */
    bool may_lack_board; /* though the header says where it would be */
    bool last_field_is_empty;
    bool is_framed; /* by a bar at each end, as in a Markdown table */
    amount_field amounts[TABLE_AMOUNTS];
} seat_fields;

/* Of a table's line, or with a NULL plan of a free-form one. `spare` is as in list_cell_words. */
hr_status find_seat_fields(const read_plan *plan, const line *text, seat_fields *found,
                           buffer *spare, hr_fault *fault);
