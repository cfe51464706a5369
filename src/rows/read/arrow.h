/* A column of cells in Arrow's memory layout, read where it lies. */
#pragma once

#include "lib/core/deck.h"

#include <stdbool.h>
#include <string.h>

typedef enum {
    LAYOUT_OTHER, /* holds no cards: dates, say */
    LAYOUT_NULL,
    LAYOUT_SIGNED,
    LAYOUT_UNSIGNED,
    LAYOUT_REAL,
    LAYOUT_TEXT,
    LAYOUT_TEXT_VIEWS,
    LAYOUT_LIST,
    LAYOUT_LIST_VIEWS,
    LAYOUT_FIXED_LIST
} column_layout;

typedef struct data_column data_column;
struct data_column {
    column_layout layout;
    size_t width; /* in bytes, of a number or an offset */
    size_t offset, length;
    const uint8_t *validity;    /* NULL if no cell is missing */
    const void *const *buffers; /* Arrow's, after the validity */
    bool is_padded;             /* so the number `pad` stands for no card */
    int64_t pad;
    size_t list_size;
    size_t list_step;         /* the size, or 0 if one list stands for every row */
    const data_column *inner; /* the items of lists, or the dictionary that integers point into */
};

/* Sets the layout and the sizes from Arrow's format string. */
void set_layout(data_column *cells, const char *format);

typedef enum {
    VALUE_OTHER,
    VALUE_MISSING,
    VALUE_WHOLE,
    VALUE_REAL,
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_PAD
} value_kind;

typedef struct {
    value_kind kind;
    size_t length; /* of text or a list; or an integer that is too large for `whole` */
    union {
        int64_t whole;
        double real; /* with a fraction, or too large */
        const char *text;
        size_t first_item;
    };
    const data_column *items;
} cell_value;

cell_value value_at(const data_column *cells, size_t index);

/* The kind of the cells that are not missing. Floats count as VALUE_REAL. */
value_kind kind_of_column(const data_column *cells);

static inline bool is_card_number(cell_value value, hr_card deck_end) {
    return value.kind == VALUE_WHOLE && value.whole >= 0 && value.whole < deck_end;
}

static inline uint64_t unsigned_at(const void *numbers, size_t width, size_t at) {
    return width == 1   ? ((const uint8_t *)numbers)[at]
           : width == 2 ? ((const uint16_t *)numbers)[at]
           : width == 4 ? ((const uint32_t *)numbers)[at]
                        : ((const uint64_t *)numbers)[at];
}

/* These take a place in the buffers, which includes the column's offset. */
static inline bool is_missing_at(const data_column *cells, size_t at) {
    return cells->validity != NULL && (cells->validity[at / 8] >> at % 8 & 1) == 0;
}

static inline size_t offset_at(const data_column *cells, size_t which_buffer, size_t at) {
    const void *offsets = cells->buffers[which_buffer];
    return (size_t)(cells->width == 4 ? ((const int32_t *)offsets)[at]
                                      : ((const int64_t *)offsets)[at]);
}

enum { MOST_INLINE_BYTES = 12 };

/* No branch, since short and long cells come in any order. */
static inline const char *view_at(const data_column *cells, size_t at, size_t *length) {
    struct {
        uint32_t length, prefix, buffer, offset;
    } view;
    const char *start = (const char *)cells->buffers[0] + at * sizeof view;
    memcpy(&view, start, sizeof view);
    *length = view.length;
    const uintptr_t is_long = -(uintptr_t)(view.length > MOST_INLINE_BYTES);
    const uintptr_t outside = (uintptr_t)cells->buffers[(1 + view.buffer) & is_long] + view.offset;
    const uintptr_t inside = (uintptr_t)start + sizeof view.length;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const char *)((outside & is_long) | (inside & ~is_long));
}
