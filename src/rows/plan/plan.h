/* How to read one input, as plain data. Detection makes it, and readers only follow it. */
#pragma once

#include "lib/text/lines.h"
#include "rows/plan/format.h"
#include "rows/source/buffer.h"

/* When an invalid row of the table is retried as free-form text. */
typedef enum {
    NO_FALLBACK,
    FALLBACK_IF_ONE_CELL,    /* its fields are then its words */
    FALLBACK_IF_OTHER_WIDTH, /* the header names every column, in the order of a free-form line */
    FALLBACK_ALWAYS          /* JSON whose keys are labels too */
} fallback;

/* Start from zeros, and close it. It is too large for the stack. */
typedef struct {
    row_format format; /* with the game and the hands; its board stays only if it is used */

    bool is_json_array; /* which its source has turned into JSON Lines */
    bool is_table;      /* CSV, JSON Lines or columns in memory; otherwise free-form lines */
    char delimiter;     /* or HR_JSON */
    buffer names;       /* of the columns, or the keys that were seen; each ends in a NUL */
    size_t width;       /* the most cells that a row may fill; 0 for any number */
    column_list chosen; /* the hands' columns in order, then the board's */
    size_t antes_column, rake_column; /* in CSV, those that the header names so; or NOWHERE */
    bool is_by_roles;                 /* the hands' columns were not given */
    bool has_alternatives;
    bool hand_may_hold_board; /* in a row whose board's cells are empty */
    fallback falls_back;

    /* What stands above the rows. A line that is not there has no bytes. */
    line sep_line;      /* Excel's "sep=;" */
    line header;        /* in JSON, the first object */
    line second_header; /* units or explanations below the names */
    unsigned titles;    /* the other lines of text */
    uint64_t comments_with_cards;
    bool has_byte_order_mark;
    size_t bytes_above;
    uint64_t lines_above;
    buffer top; /* holds the text of those three lines */
} read_plan;

static inline void close_plan(read_plan *plan) {
    buffer_free(&plan->names);
    buffer_free(&plan->top);
}

static inline bool has_board_columns(const read_plan *plan) {
    const size_t count = plan->chosen.count;
    return count > 0 && plan->chosen.columns[count - 1].part == THE_BOARD;
}

/* Whether to report the columns that hold cards and were not chosen. */
static inline bool reports_ignored(const read_plan *plan) {
    return plan->is_table && (plan->is_by_roles || !has_board_columns(plan));
}

static inline bool is_chosen(const read_plan *plan, size_t at) {
    bool found = false;
    for (size_t i = 0; i < plan->chosen.count; i++) {
        found |= plan->chosen.columns[i].at == at;
    }
    return found;
}

/* How many cells a row of CSV should have before any are added. */
static inline size_t full_width(const read_plan *plan) {
    size_t width = plan->width;
    for (size_t i = 0; i < plan->chosen.count; i++) {
        width = plan->chosen.columns[i].at < width ? width : plan->chosen.columns[i].at + 1;
    }
    return width;
}

/* The name after this one, or after NULL the first. NULL past the last. */
static inline const char *next_name(const read_plan *plan, const char *name) {
    const size_t at = name != NULL ? (size_t)(name - plan->names.bytes) + strlen(name) + 1 : 0;
    return at < plan->names.length ? plan->names.bytes + at : NULL;
}

/* In any letter case. */
static inline bool has_name(const read_plan *plan, const char *wanted) {
    const char *name = NULL;
    while ((name = next_name(plan, name)) != NULL && strcasecmp(name, wanted) != 0) {
    }
    return name != NULL;
}

static inline void add_name(read_plan *plan, const char *name) {
    buffer_add_bytes(&plan->names, name, strnlen(name, MAX_NAME_BYTES - 1));
    buffer_add_bytes(&plan->names, "", 1);
}
