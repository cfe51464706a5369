/* The results of `compare` and `rank`, in each output format. */
#pragma once

#include "rows/write/writer.h"

typedef struct {
    char number[5]; /* and a tab */
    uint8_t number_length, category, line_length;
} spelled_rank;

typedef struct {
    hr_game game;
    unsigned hands; /* two need a game that is not hi-lo */
    output_format format;
    bool explain;
    const char *file; /* if not NULL, CSV and JSON name it in every record */

    /* The writer's own: the game's ranks as text. */
    char categories[HR_CATEGORY_COUNT][16];
    spelled_rank ranks[HR_MOST_RANKS + 1];
} result_style;

row_writer result_writer(result_style *style);

/* Field by field: serves every format but raw, and is the slow twin of plain text. */
void write_result_records(const result_style *style, const scored_rows *part, buffer *out);

/* With a record that takes only names, this is the CSV header. */
void put_invalid_result(record to, const result_style *style, uint64_t line_number);
