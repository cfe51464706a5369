/* Writes a table back: each row's own bytes, and then the added columns. */
#pragma once

#include "rows/write/fractions.h"

/* Values as the record writer gave them: a byte for the length, and then the text. In CSV that
 * starts with the delimiter. A whole COPY_STEP is copied, which may reach into the next field, and
 * what is too much is then overwritten.
 */
enum { NUMBER_BYTES = 8, WORDS_BYTES = 32, COPY_STEP = 32 };

enum { SPELLED_SEATS = 9 }; /* every set of winners among so many has its text ready */

/* It lasts for all the inputs of one output. Start from zeros. */
typedef struct {
    addition_list wanted;
    char hand_names[MAX_HANDS][MAX_NAME_BYTES];
    bool marks;
    const hr_kernel *kernel;              /* NULL for the fastest */
    void (*write_header)(buffer *header); /* takes the buffer; NULL to leave the header out */

    /* The writer's own. */
    bool has_started;
    char delimiter;
    const char *line_end;
    buffer header_names;
    added_columns added;
    hr_solver *solver; /* NULL if no fraction is wanted */
    buffer keys;       /* what comes before each value in JSON */
    size_t key_ends[MAX_ADDED_COLUMNS];
    char numbers[HR_MOST_RANKS + 1][NUMBER_BYTES]; /* by rank; 0 is empty */
    char categories[HR_CATEGORY_COUNT][WORDS_BYTES], seats[1 << SPELLED_SEATS][WORDS_BYTES];
    const hr_class *classes;
} annotator;

row_writer annotating_writer(annotator *self);
void close_annotator(annotator *self);

/* The slow twin of the writer's `write`. */
void write_annotated_records(const annotator *self, const scored_rows *part, buffer *out);
