/* An Arrow stream over a Python iterator of packed rows (see rows/history/table.h). A consumer may
 * call it from any thread, with or without the GIL. */
#include "python/binding.h"

#include "python/arrow_abi.h"
#include "rows/history/history.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static const char stream_name[] = "arrow_array_stream";

enum { ARROW_NULLABLE = 2, MOST_COLUMNS = 24 };

typedef struct {
    history_columns columns;
    PyObject *batches;
    char error[2048];
} stream_state;

/* A consumer may keep one column and release the rest, so each owns its memory. */
typedef struct {
    buffer validity, values, text; /* the values of text are offsets */
    const void *buffers[3];
} column_memory;

typedef struct {
    arrow_array columns[MOST_COLUMNS], *children[MOST_COLUMNS];
    const void *no_validity;
} batch_memory;

typedef struct {
    arrow_schema columns[MOST_COLUMNS], *children[MOST_COLUMNS];
} schema_memory;

static void release_schema(arrow_schema *schema) {
    free(schema->private_data); /* a column's schema has only constants */
    schema->release = NULL;
}

static int get_schema(arrow_stream *stream, arrow_schema *out) {
    static const char *const formats[] = {
        [TYPE_WORD] = "u", [TYPE_TEXT] = "u", [TYPE_COUNT] = "l", [TYPE_MONEY] = "d:18,4"};
    const history_columns columns = ((const stream_state *)stream->private_data)->columns;
    schema_memory *memory = calloc(1, sizeof *memory);
    if (memory == NULL) {
        return ENOMEM;
    }
    for (size_t i = 0; i < columns.count; i++) {
        memory->children[i] = &memory->columns[i];
        memory->columns[i] = (arrow_schema){.format = formats[columns.at[i].type],
                                            .name = columns.at[i].name,
                                            .flags = ARROW_NULLABLE,
                                            .release = release_schema};
    }
    *out = (arrow_schema){.format = "+s",
                          .name = "",
                          .child_count = (int64_t)columns.count,
                          .children = memory->children,
                          .release = release_schema,
                          .private_data = memory};
    return 0;
}

static void release_column(arrow_array *column) {
    column_memory *memory = column->private_data;
    buffer_free(&memory->validity);
    buffer_free(&memory->values);
    buffer_free(&memory->text);
    free(memory);
    column->release = NULL;
}

static void release_batch(arrow_array *part) {
    for (int64_t i = 0; i < part->child_count; i++) {
        if (part->children[i]->release != NULL) {
            part->children[i]->release(part->children[i]);
        }
    }
    free(part->private_data);
    part->release = NULL;
}

static bool start_batch(history_columns columns, arrow_array *out) {
    batch_memory *memory = calloc(1, sizeof *memory);
    if (memory == NULL) {
        return false;
    }
    *out = (arrow_array){.buffer_count = 1,
                         .buffers = &memory->no_validity,
                         .children = memory->children,
                         .release = release_batch,
                         .private_data = memory};
    for (size_t i = 0; i < columns.count; i++, out->child_count++) {
        column_memory *own = calloc(1, sizeof *own);
        if (own == NULL) {
            return false;
        }
        const bool is_text = columns.at[i].type <= TYPE_TEXT;
        buffer_add_bytes(&own->values, &(int32_t){0}, is_text ? sizeof(int32_t) : 0);
        buffer_reserve(&own->text, 0);
        memory->children[i] = &memory->columns[i];
        memory->columns[i] = (arrow_array){.buffer_count = is_text ? 3 : 2,
                                           .buffers = own->buffers,
                                           .release = release_column,
                                           .private_data = own};
    }
    return true;
}

/* Returns where the next cell starts. */
static const char *append_cell(cell_type type, const char *packed_cell, arrow_array *column) {
    column_memory *memory = column->private_data;
    int64_t number = 0;
    memcpy(&number, packed_cell, sizeof number);
    packed_cell += sizeof number;
    const bool has_value = number != NO_MONEY;
    number = has_value ? number : 0;
    if (column->length % 8 == 0) {
        buffer_add_bytes(&memory->validity, "", 1);
    }
    if (!memory->validity.failed) {
        memory->validity.bytes[column->length / 8] |= (char)(has_value << column->length % 8);
    }
    column->length++;
    column->null_count += !has_value;
    if (type <= TYPE_TEXT) {
        buffer_add_bytes(&memory->text, packed_cell, (size_t)number);
        buffer_add_bytes(&memory->values, &(int32_t){(int32_t)memory->text.length},
                         sizeof(int32_t));
        return packed_cell + number;
    }
    const int64_t wide[2] = {number,
                             number < 0 ? -1 : 0}; /* a decimal has 128 bits, low ones first */
    buffer_add_bytes(&memory->values, wide, type == TYPE_MONEY ? sizeof wide : sizeof number);
    return packed_cell;
}

static int fill_batch(history_columns columns, span rows, arrow_array *out) {
    bool is_filled = start_batch(columns, out);
    for (; is_filled && !is_empty(rows); out->length++) {
        for (size_t i = 0; i < columns.count; i++) {
            rows.at = append_cell(columns.at[i].type, rows.at, out->children[i]);
        }
    }
    for (size_t i = 0; is_filled && i < columns.count; i++) {
        column_memory *memory = out->children[i]->private_data;
        memory->buffers[0] = memory->validity.bytes;
        memory->buffers[1] = memory->values.bytes;
        memory->buffers[2] = memory->text.bytes;
        is_filled = !memory->validity.failed && !memory->values.failed && !memory->text.failed &&
                    memory->text.length <= INT32_MAX;
    }
    if (!is_filled && out->release != NULL) {
        out->release(out);
    }
    return is_filled ? 0 : ENOMEM;
}

/* Only an errno value and a message get through Arrow's interface. */
static int take_exception(stream_state *state) {
    const int code = PyErr_ExceptionMatches(PyExc_MemoryError)         ? ENOMEM
                     : PyErr_ExceptionMatches(PyExc_OSError)           ? EIO
                     : PyErr_ExceptionMatches(PyExc_KeyboardInterrupt) ? EINTR
                                                                       : EINVAL;
    PyObject *parts[3] = {NULL, NULL, NULL};
    PyErr_Fetch(&parts[0], &parts[1], &parts[2]);
    PyObject *text = parts[1] != NULL ? PyObject_Str(parts[1]) : NULL;
    PyObject *bytes =
        text != NULL ? PyUnicode_AsEncodedString(text, "utf-8", "backslashreplace") : NULL;
    const char *words = bytes != NULL ? PyBytes_AsString(bytes) : "";
    (void)snprintf(state->error, sizeof state->error, "%s",
                   *words != '\0' ? words : strerror(code));
    PyErr_Clear();
    Py_XDECREF(bytes);
    Py_XDECREF(text);
    for (size_t i = 0; i < HR_COUNT_OF(parts); i++) {
        Py_XDECREF(parts[i]);
    }
    return code;
}

static int get_next(arrow_stream *stream, arrow_array *out) {
    stream_state *state = stream->private_data;
    const PyGILState_STATE held = PyGILState_Ensure();
    PyObject *part = PyIter_Next(state->batches);
    const char *rows = part != NULL ? PyBytes_AsString(part) : NULL;
    int code = PyErr_Occurred() != NULL ? take_exception(state) : 0;
    out->release = NULL; /* which ends the stream */
    if (rows != NULL) {
        const span packed = {rows, rows + PyBytes_Size(part)};
        PyThreadState *released = PyEval_SaveThread();
        code = fill_batch(state->columns, packed, out);
        PyEval_RestoreThread(released);
    }
    Py_XDECREF(part);
    PyGILState_Release(held);
    return code;
}

static const char *get_last_error(arrow_stream *stream) {
    const stream_state *state = stream->private_data;
    return state->error[0] != '\0' ? state->error : NULL;
}

static void release_stream(arrow_stream *stream) {
    stream_state *state = stream->private_data;
    if (Py_IsInitialized()) {
        const PyGILState_STATE held = PyGILState_Ensure();
        Py_DECREF(state->batches);
        PyGILState_Release(held);
    }
    free(state);
    stream->release = NULL;
}

static void free_stream(PyObject *capsule) {
    arrow_stream *stream = PyCapsule_GetPointer(capsule, stream_name);
    if (stream->release != NULL) {
        stream->release(stream);
    }
    PyMem_Free(stream);
}

PyObject *core_history_stream(PyObject *module, PyObject *args) {
    (void)module;
    unsigned product = 0;
    PyObject *batches = NULL;
    if (!PyArg_ParseTuple(args, "IO", &product, &batches)) {
        return NULL;
    }
    stream_state *state = calloc(1, sizeof *state);
    PyObject *capsule = state != NULL ? new_capsule(sizeof(arrow_stream), stream_name, free_stream)
                                      : PyErr_NoMemory();
    if (state == NULL || capsule == NULL) {
        free(state);
        return NULL;
    }
    state->columns = columns_of_product((history_product)product);
    state->batches = Py_NewRef(batches);
    *(arrow_stream *)PyCapsule_GetPointer(capsule, stream_name) =
        (arrow_stream){get_schema, get_next, get_last_error, release_stream, state};
    return capsule;
}
