/* Parts a showdown's line into fields: the seats and the board, and apart from them the antes. */
#pragma once

#include "rows/read/table.h"

typedef enum { NO_ANTES, ANTES_STATED, ANTES_UNDER_HEADER } antes_place;

typedef struct {
    word_list list;      /* each word's `cell` is the number of its field */
    size_t board_field;  /* if a header says; otherwise NOWHERE */
    bool may_lack_board; /* though the header says where it would be */
    bool last_field_is_empty;
    bool is_framed; /* by a bar at each end, as in a Markdown table */
    antes_place antes;
    cell antes_amount; /* in the line's own text */
} seat_fields;

/* Of a table's line, or with a NULL plan of a free-form one. `spare` is as in list_cell_words. */
hr_status find_seat_fields(const read_plan *plan, const line *text, seat_fields *found,
                           buffer *spare, hr_fault *fault);
