/* The columns that `annotate` adds to a table. */
#pragma once

#include "rows/write/writer.h"

/* Those before ADD_WINNERS come once for each hand. */
typedef enum {
    ADD_RANK,
    ADD_CATEGORY,
    ADD_LOW_RANK,
    ADD_BEST,
    ADD_DESCRIPTION,
    ADD_STRENGTH,
    ADD_EQUITY,
    ADD_WINNERS,
    ADD_LOW_WINNERS, /* comes with ADD_WINNERS */
    ADD_ERROR,       /* comes with marking */
    ADDITIONS
} addition;

typedef struct {
    size_t count; /* 0 for the default */
    addition at[ADDITIONS];
} addition_list;

bool is_wanted(const addition_list *list, addition kind);

/* Reads "rank,best,winners". */
hr_status parse_additions(const char *text, addition_list *list, hr_fault *fault);

typedef struct {
    addition kind;
    size_t seat;
    char name[MAX_NAME_BYTES + sizeof "_description"];
} added_column;

enum { MAX_ADDED_COLUMNS = MAX_HANDS * ADD_WINNERS + ADDITIONS - ADD_WINNERS };

typedef struct {
    size_t count;
    added_column at[MAX_ADDED_COLUMNS];
} added_columns;

/* Each seat's name is its first column's, unless `hand_names` has one that is not empty. Fails on a
 * name that is in the header or comes twice, and on a column that the game does not have. */
hr_status list_added_columns(const text_layout *layout, const addition_list *wanted, bool marks,
                             const char (*hand_names)[MAX_NAME_BYTES], added_columns *added,
                             hr_fault *fault);

/* Puts one column's value for a row of a batch, unless it is a fraction. `winners` has a mask of
 * seats for each side. */
void put_addition(record *to, const added_column *which, const scored_rows *part, size_t index,
                  const uint64_t winners[2]);

/* As "1 3". */
void put_seat_list(record *to, const char *name, uint64_t seats);
