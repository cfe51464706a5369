/* The columns that one annotation adds: their choice, their names, and the call that computes them.
 * The command and Python both use it. */
#pragma once

#include "rows/compute/columns.h"
#include "rows/plan/plan.h"

typedef struct {
    size_t count;
    const column_kind *at[MAX_COLUMN_KINDS];
} kind_list;

/* Reads "rank,best,winners". */
hr_status parse_kinds(const char *text, kind_list *list, hr_fault *fault);

/* Whether a row may take long, as an equity does. */
bool has_slow_kind(const kind_list *list);

/* What the user asks for. Zeros are the defaults. */
typedef struct {
    kind_list kinds;
    char hand_names[MAX_HANDS][MAX_NAME_BYTES]; /* where empty, that of the hand's first column */
    bool marks;                                 /* so there is a column for errors */
    hr_opponents against;                       /* whoever fills it in frees it */
    unsigned random_opponents;
    hr_equity_options sampling; /* of which the seed, the trials and the target count */
} column_request;

/* The game in which to read the ranges of opponents. */
static inline hr_game game_for_opponents(const row_format *format) {
    return format->game_may_change ? HR_GAME_HOLDEM : format->game;
}

/* Sets what the request implies about the rows, before they are planned. Fails on opponents or
 * sampling that no column would use. */
hr_status fit_format_to_request(const column_request *request, row_format *format, hr_fault *fault);

typedef struct {
    const column_kind *kind;
    size_t offset; /* of its values among a batch's results */
    char name[MAX_NAME_BYTES + 16];
} added_column;

enum { MAX_ADDED_COLUMNS = MAX_HANDS * MAX_COLUMN_KINDS };

/* Start from zeros, and close it. It is too large for the stack. */
typedef struct {
    column_context context;
    kind_list kinds;
    size_t offsets[MAX_COLUMN_KINDS];
    size_t result_bytes; /* of a batch */
    size_t count;
    added_column at[MAX_ADDED_COLUMNS];
} added_columns;

/* Fails on a name that the table has or that comes twice, on a column that the game does not have,
 * and if there is no memory. */
hr_status open_added_columns(const read_plan *plan, const column_request *request,
                             const hr_kernel *kernel, added_columns *added, hr_fault *fault);
void close_added_columns(added_columns *added);

/* Turns a batch and its scores into `result_bytes` of results. False as a column's `fill` is. */
bool compute_columns(const added_columns *added, const batch *rows, const batch_scores *scores,
                     char *results);

static inline const void *value_in(const char *results, const added_column *column, size_t index) {
    return results + column->offset + index * value_bytes(column->kind->type);
}
