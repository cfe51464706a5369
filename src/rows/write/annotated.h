/* Writes a table back: each row's own bytes, and then the added columns. */
#pragma once

#include "rows/write/annotation.h"

/* A value's text, as the record writer gave it. It is copied whole, and what is too much is then
 * overwritten. */
typedef struct {
    char text[7];
    uint8_t length;
} short_value;

typedef struct {
    char text[23];
    uint8_t length;
} long_value;

enum { SPELLED_SEATS = 9 }; /* every set of winners among so many has its text ready */

/* It lasts for all the inputs of one output. Start from zeros. */
typedef struct {
    addition_list wanted;
    char hand_names[MAX_HANDS][MAX_NAME_BYTES];
    bool marks;
    bool has_header; /* false for a shard that continues another's output */
    void (*write_header)(buffer *header);

    /* The writer's own. */
    bool has_started;
    char delimiter;
    const char *line_end;
    buffer header_names;
    added_columns added;
    buffer prefixes; /* what comes before each value */
    size_t prefix_ends[HR_COUNT_OF(((added_columns *)0)->at)];
    short_value numbers[HR_MOST_RANKS + 1]; /* by rank; 0 is empty */
    long_value categories[HR_CATEGORY_COUNT], seats[1 << SPELLED_SEATS];
    const hr_class *classes;
} annotator;

row_writer annotating_writer(annotator *self);
void close_annotator(annotator *self);

/* The slow twin of the writer's `write`. */
void write_annotated_records(const annotator *self, const scored_rows *part, buffer *out);
