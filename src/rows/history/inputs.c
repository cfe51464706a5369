#include "rows/history/inputs.h"

#include "rows/os/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_FOLDER = 32 }; /* which also ends a circle of links */

static bool add_input(history_inputs *inputs, const char *name, history_input input, failure *why) {
    input.name = strdup(name);
    if (input.name == NULL || buffer_reserve(&inputs->list, sizeof input) == NULL) {
        free(input.name);
        return fail_no_memory(why);
    }
    buffer_add_bytes(&inputs->list, &input, sizeof input);
    return true;
}

static bool fail_at(history_inputs *inputs, const char *path, int cause, failure *why) {
    return add_input(inputs, path, (history_input){.name = NULL}, why) &&
           fail_system(why, "cannot open", cause);
}

static bool add_path(history_inputs *inputs, const char *path, unsigned depth, failure *why);

typedef struct {
    history_inputs *inputs;
    const char *path;
    unsigned depth;
    failure *why;
    bool is_added; /* every name so far */
} folder_walk;

static bool add_name(void *context, const char *name) {
    folder_walk *walk = context;
    if (name[0] != '.') {
        const char *separator = os_is_separator(walk->path[strlen(walk->path) - 1]) ? "" : "/";
        buffer inner = {0};
        buffer_format(&inner, "%s%s%s", walk->path, separator, name);
        walk->is_added = inner.failed
                             ? fail_no_memory(walk->why)
                             : add_path(walk->inputs, inner.bytes, walk->depth + 1, walk->why);
        buffer_free(&inner);
    }
    return walk->is_added;
}

static bool add_folder(history_inputs *inputs, const char *path, unsigned depth, failure *why) {
    folder_walk walk = {inputs, path, depth, why, true};
    if (depth >= DEEPEST_FOLDER || !os_list_folder(path, add_name, &walk)) {
        return fail_at(inputs, path, depth < DEEPEST_FOLDER ? errno : ELOOP, why);
    }
    return walk.is_added;
}

static bool add_path(history_inputs *inputs, const char *path, unsigned depth, failure *why) {
    os_file_status status = {0};
    if (strcmp(path, "-") != 0 && !os_status_of_path(path, &status)) {
        return fail_at(inputs, path, errno, why);
    }
    if (status.kind == OS_FOLDER) {
        return add_folder(inputs, path, depth, why);
    }
    const history_input input = {.size = status.size, .is_from_folder = depth > 0};
    return (depth > 0 && status.kind != OS_REGULAR_FILE) || add_input(inputs, path, input, why);
}

static int compare_names(const void *one, const void *other) {
    return strcmp(((const history_input *)one)->name, ((const history_input *)other)->name);
}

bool add_history_path(history_inputs *inputs, const char *path, failure *why) {
    const size_t first = count_inputs(inputs);
    if (!add_path(inputs, path, 0, why)) {
        return false;
    }
    if (count_inputs(inputs) > first) {
        qsort((history_input *)inputs->list.bytes + first, count_inputs(inputs) - first,
              sizeof(history_input), compare_names);
    }
    return true;
}

bool add_history_bytes(history_inputs *inputs, const char *name, const char *bytes, size_t length,
                       failure *why) {
    return add_input(inputs, name,
                     (history_input){.bytes = length > 0 ? bytes : "", .size = length}, why);
}

void free_history_inputs(history_inputs *inputs) {
    for (size_t i = 0; i < count_inputs(inputs); i++) {
        free(input_at(inputs, i)->name);
    }
    buffer_free(&inputs->list);
}
