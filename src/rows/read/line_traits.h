/* What one line shows about a table that is on trial: how it reads, and what it looks like. */
#pragma once

#include "rows/read/roles.h"
#include "rows/read/titles.h"
#include "rows/read/top.h"

static inline bool must_be_a_table(const row_format *format) {
    return format->annotating || format->delimiter != 0 || has_names(format->columns);
}

/* What a line says under one way of reading it. */
typedef struct {
    bool is_valid, has_labels;
    size_t cards;
    uint64_t digest; /* of the cards */
} reading;

reading read_as_free_form(const row_format *format, const line *text);

/* As a row of the table, and in no other way. */
reading read_as_row(text_layout *layout, const line *text);

/* `choice` is what the line gave as a header. */
bool may_be_header(const text_layout *layout, column_choice choice, top_line kind,
                   const line *text);
bool may_be_second_header(const text_layout *layout, const line *text, const cell_census *census);
bool is_a_row_without_cards(const text_layout *layout, const line *text);
