/* The histories that a run reads: files, the files in folders, or bytes in memory. */
#pragma once

#include "rows/source/buffer.h"
#include "rows/source/failure.h"

typedef struct {
    char *name;        /* the path, or "-" */
    const char *bytes; /* NULL for a file */
    uint64_t size;     /* 0 if it is not known */
    bool is_from_folder;
} history_input;

/* Starts as zeros. */
typedef struct {
    buffer list; /* of history_input */
} history_inputs;

static inline size_t count_inputs(const history_inputs *inputs) {
    return inputs->list.length / sizeof(history_input);
}

static inline const history_input *input_at(const history_inputs *inputs, size_t index) {
    return (const history_input *)inputs->list.bytes + index;
}

/* After a failure below, the one at fault; NULL if there is none. */
static inline const char *last_input_name(const history_inputs *inputs) {
    return count_inputs(inputs) > 0 ? input_at(inputs, count_inputs(inputs) - 1)->name : NULL;
}

/* Adds a file, or all below a folder that are not hidden, in the order of their names. */
bool add_history_path(history_inputs *inputs, const char *path, failure *why);

/* The bytes stay the caller's. */
bool add_history_bytes(history_inputs *inputs, const char *name, const char *bytes, size_t length,
                       failure *why);

void free_history_inputs(history_inputs *inputs);
