/* The columns that can be added to a table. Each is one entry in one table, and a function from
 * card columns and their ranks to typed values. No text or file is involved. */
#pragma once

#include "lib/equity/rows/solver.h"
#include "rows/compute/scores.h"

enum { CARDS_BYTES = 10 };

/* Zeros stand for an empty cell, and among fractions NaN. */
typedef enum {
    COLUMN_NUMBER,   /* uint16_t */
    COLUMN_WORD,     /* uint16_t, which the column's `word` spells */
    COLUMN_SEATS,    /* uint32_t, with a bit for each seat */
    COLUMN_FRACTION, /* double */
    COLUMN_CARDS,    /* char[CARDS_BYTES], filled up with NULs */
    COLUMN_MESSAGE,  /* uint32_t: empty, until a writer numbers the faults of bad rows */
    COLUMN_INDEX     /* uint32_t: one more than the number, which may be 0 */
} column_type;

static inline size_t value_bytes(column_type type) {
    static const size_t sizes[] = {2, 2, 4, sizeof(double), CARDS_BYTES, 4, 4};
    return sizes[type];
}

/* What lasts for all batches and threads of a table. */
typedef struct {
    hr_game game;
    hr_solver *solver;         /* NULL unless a column needs one */
    bool has_opponents;        /* so that no hand wins for being alone */
    unsigned random_opponents; /* of a row that has no number of its own */
    /* Asked between slow rows. May be NULL. */
    bool (*is_cancelled)(void *context);
    void *context;
} column_context;

/* Fills BATCH_ROWS values for each hand in turn, or for the row. A bad row's values are undefined.
 * False if it was cancelled, or ran out of memory. */
typedef bool column_fill(const column_context *context, const batch *rows,
                         const batch_scores *scores, void *values);

typedef struct {
    const char *name;
    column_type type;
    bool is_for_row;        /* so there is one, and not one for each hand */
    const char *comes_with; /* if it cannot be requested itself, the column that implies it */
    unsigned solver_hands;  /* the most hands that it gives the solver at once; 0 for no solver */
    bool (*is_in_game)(const hr_rules *rules); /* NULL if every game has the column */
    /* What the column needs that these deals lack, or NULL. May itself be NULL. */
    const char *(*lacks)(const hr_rules *rules, size_t hands, bool has_board);
    column_fill *fill; /* NULL for a name that only brings other columns */
    /* The text of a word from 1 up. False past the last. */
    bool (*word)(hr_game game, uint16_t value, char text[HR_TEXT_SIZE]);
    /* The words in the order in which they sort, if it is not that of their values. A value may
     * come again, and 0 ends the list. */
    uint16_t (*sorted_word)(hr_game game, size_t index);
} column_kind;

/* Ends with a NULL name. */
extern const column_kind column_kinds[];
enum { MAX_COLUMN_KINDS = 24 };
