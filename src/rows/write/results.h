/* Writing ranks and verdicts in each output format. */
#ifndef HANDRANK_ROWS_WRITE_RESULTS_H
#define HANDRANK_ROWS_WRITE_RESULTS_H

#include "rows/read/row.h"
#include "rows/write/record.h"

typedef struct {
    output_format format;
    bool explain;
    const char *file; /* if not NULL, CSV and JSON name it in every record */
} result_style;

typedef struct {
    char number[5]; /* and a tab */
    uint8_t number_length, category, line_length;
} spelled_rank;

/* One game's ranks as text. Starts as zeros, and is filled when there are enough rows to repay it.
 */
typedef struct {
    bool ready;
    char categories[HR_CATEGORY_COUNT][16];
    spelled_rank ranks[HR_MOST_RANKS + 1];
} rank_spellings;

/* Valid rows from consecutive lines, or one marked row, which has rank 0 and no cards. */
typedef struct {
    hr_game game;
    unsigned hands;
    row_shape shape;
    size_t count;
    uint64_t first_line;
    const hr_columns *cards;
    const hr_rank *ranks;    /* Black's, or the one hand's */
    const hr_rank *others;   /* White's, or the lows of a hi-lo game, or NULL */
    const uint8_t *verdicts; /* for two hands */
    rank_spellings *spellings;
} scored_rows;

/* What stands for a bad line. */
scored_rows marked_row(hr_game game, unsigned hands, uint64_t line_number);

static inline bool needs_line_numbers(const result_style *style) {
    return style->format == FORMAT_CSV || style->format == FORMAT_JSONL;
}

void write_results(const result_style *style, const scored_rows *rows, buffer *out);

/* Field by field: serves every style but raw, and is the slow twin of plain text. */
void write_records(const result_style *style, const scored_rows *rows, size_t from, buffer *out);

void write_csv_header(const result_style *style, hr_game game, unsigned hands, buffer *out);

#endif
