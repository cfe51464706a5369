/* Chunks of columns as Python holds them: taken from Arrow's PyCapsule interface, or laid over
 * NumPy's buffers. */
#include "python/binding.h"

#include "python/arrow_abi.h"

static const char schema_name[] = "arrow_schema", array_name[] = "arrow_array",
                  chunk_name[] = "handrank.chunk";

enum { MOST_LEVELS = 4 }; /* a dictionary of lists of a dictionary's text */

typedef struct {
    data_column levels[MOST_LEVELS]; /* first, so that a chunk's address is its column's */
    PyObject *owner;                 /* of Arrow's memory, or of a list's items */
    Py_buffer views[3];
    const void *buffers[2];
} held_chunk;

static void free_chunk(PyObject *capsule) {
    held_chunk *held = PyCapsule_GetPointer(capsule, chunk_name);
    Py_XDECREF(held->owner);
    for (size_t i = 0; i < HR_COUNT_OF(held->views); i++) {
        PyBuffer_Release(&held->views[i]);
    }
    PyMem_Free(held);
}

static void free_schema(PyObject *capsule) {
    arrow_schema *schema = PyCapsule_GetPointer(capsule, schema_name);
    if (schema->release != NULL) {
        schema->release(schema);
    }
    PyMem_Free(schema);
}

static void free_array(PyObject *capsule) {
    arrow_array *array = PyCapsule_GetPointer(capsule, array_name);
    if (array->release != NULL) {
        array->release(array);
    }
    PyMem_Free(array);
}

PyObject *new_capsule(size_t size, const char *name, PyCapsule_Destructor destroy) {
    void *memory = PyMem_Calloc(1, size);
    PyObject *capsule = memory != NULL ? PyCapsule_New(memory, name, destroy) : PyErr_NoMemory();
    if (capsule == NULL) {
        PyMem_Free(memory);
    }
    return capsule;
}

PyObject *core_pull_stream(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *producer = NULL;
    int wants_schema = 0;
    if (!PyArg_ParseTuple(args, "Op", &producer, &wants_schema)) {
        return NULL;
    }
    arrow_stream *stream = PyCapsule_GetPointer(producer, "arrow_array_stream");
    if (stream == NULL || stream->release == NULL) {
        return PyErr_Format(PyExc_ValueError,
                            "this is not an Arrow stream, or it has already been read");
    }
    PyObject *capsule = wants_schema ? new_capsule(sizeof(arrow_schema), schema_name, free_schema)
                                     : new_capsule(sizeof(arrow_array), array_name, free_array);
    if (capsule == NULL) {
        return NULL;
    }
    void *out = PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
    PyThreadState *released = PyEval_SaveThread(); /* the producer's threads may need it */
    const int code = wants_schema ? stream->get_schema(stream, out) : stream->get_next(stream, out);
    PyEval_RestoreThread(released);
    if (code == 0 && (wants_schema || ((arrow_array *)out)->release != NULL)) {
        return capsule;
    }
    Py_DECREF(capsule);
    const char *reason = code != 0 ? stream->get_last_error(stream) : NULL;
    return code == 0 ? Py_NewRef(Py_None)
                     : PyErr_Format(PyExc_OSError, "the Arrow stream failed: %s",
                                    reason != NULL ? reason : strerror(code));
}

static bool is_table(const arrow_schema *schema) {
    return strcmp(schema->format, "+s") == 0;
}

PyObject *core_column_names(PyObject *module, PyObject *capsule) {
    (void)module;
    const arrow_schema *schema = PyCapsule_GetPointer(capsule, schema_name);
    if (schema == NULL || !is_table(schema)) {
        return schema != NULL ? Py_NewRef(Py_None) : NULL;
    }
    PyObject *names = PyList_New(0);
    for (int64_t i = 0; names != NULL && i < schema->child_count; i++) {
        const char *name = schema->children[i]->name;
        append_new(&names, PyUnicode_FromString(name != NULL ? name : ""));
    }
    return names;
}

static const uint8_t *validity_of(const arrow_array *array) {
    return array->null_count != 0 && array->buffer_count > 0 ? array->buffers[0] : NULL;
}

static void import_levels(const arrow_schema *schema, const arrow_array *array,
                          data_column *levels) {
    for (data_column *cells = levels;; cells++) {
        set_layout(cells, schema->format);
        cells->offset = (size_t)array->offset;
        cells->length = (size_t)array->length;
        if (cells->layout <= LAYOUT_NULL) {
            return;
        }
        cells->validity = validity_of(array);
        cells->buffers = array->buffers + 1;
        const bool is_list = cells->layout >= LAYOUT_LIST;
        if (!is_list && schema->dictionary == NULL) {
            return;
        }
        if (cells == levels + MOST_LEVELS - 1) {
            cells->layout = LAYOUT_OTHER;
            return;
        }
        cells->inner = cells + 1;
        schema = is_list ? schema->children[0] : schema->dictionary;
        array = is_list ? array->children[0] : array->dictionary;
    }
}

/* Chunk in _columns.py. Takes over the capsule. */
static PyObject *chunk_to_tuple(PyObject *capsule) {
    static const char *const kinds[] = {"other", "missing", "integer", "float", "text", "list"};
    const held_chunk *held = PyCapsule_GetPointer(capsule, chunk_name);
    return Py_BuildValue("Nns", capsule, (Py_ssize_t)held->levels[0].length,
                         kinds[kind_of_column(held->levels)]);
}

static bool has_missing_rows(const arrow_array *array) {
    const data_column whole = {.validity = validity_of(array)};
    bool found = false;
    for (int64_t i = 0; whole.validity != NULL && i < array->length; i++) {
        found |= is_missing_at(&whole, (size_t)(array->offset + i));
    }
    return found;
}

PyObject *core_chunk_of_arrow(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsules[2];
    Py_ssize_t child = 0;
    if (!PyArg_ParseTuple(args, "OOn", &capsules[0], &capsules[1], &child)) {
        return NULL;
    }
    const arrow_schema *schema = PyCapsule_GetPointer(capsules[0], schema_name);
    const arrow_array *array = PyCapsule_GetPointer(capsules[1], array_name);
    if (schema == NULL || array == NULL || schema->release == NULL || array->release == NULL ||
        child < 0 || (is_table(schema) && child >= array->child_count)) {
        return PyErr_Format(PyExc_ValueError,
                            "this is not an Arrow array, or it has already been read");
    }
    if (is_table(schema) && has_missing_rows(array)) {
        return PyErr_Format(PyExc_ValueError, "the column has null structs: flatten it first");
    }
    PyObject *capsule = new_capsule(sizeof(held_chunk), chunk_name, free_chunk);
    if (capsule == NULL) {
        return NULL;
    }
    held_chunk *held = PyCapsule_GetPointer(capsule, chunk_name);
    held->owner = Py_NewRef(capsules[1]);
    if (is_table(schema)) {
        import_levels(schema->children[child], array->children[child], held->levels);
        held->levels[0].offset += (size_t)array->offset;
        held->levels[0].length = (size_t)array->length;
    } else {
        import_levels(schema, array, held->levels);
    }
    return chunk_to_tuple(capsule);
}

/* The buffers are Arrow's, of which any may be empty. Lists have a chunk of their items, and if
 * they are of one size, a step of that or of 0. */
PyObject *core_chunk_of_buffers(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule = new_capsule(sizeof(held_chunk), chunk_name, free_chunk);
    held_chunk *held = capsule != NULL ? PyCapsule_GetPointer(capsule, chunk_name) : NULL;
    const char *format = NULL;
    Py_ssize_t length = 0;
    Py_ssize_t step = 0;
    PyObject *items = NULL;
    if (held == NULL || !PyArg_ParseTuple(args, "sny*y*y*|On", &format, &length, &held->views[2],
                                          &held->views[0], &held->views[1], &items, &step)) {
        Py_XDECREF(capsule);
        return NULL;
    }
    held->owner = Py_XNewRef(items);
    held->buffers[0] = held->views[0].buf;
    held->buffers[1] = held->views[1].buf;
    data_column *cells = held->levels;
    set_layout(cells, format);
    cells->length = (size_t)length;
    cells->validity = held->views[2].len > 0 ? held->views[2].buf : NULL;
    cells->buffers = held->buffers;
    cells->list_step = (size_t)step;
    cells->inner = items != NULL ? PyCapsule_GetPointer(items, chunk_name) : NULL;
    return chunk_to_tuple(capsule);
}

PyObject *core_set_pad(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule = NULL;
    long long pad = 0;
    data_column *cells = PyArg_ParseTuple(args, "OL", &capsule, &pad)
                             ? PyCapsule_GetPointer(capsule, chunk_name)
                             : NULL;
    for (; cells != NULL; cells = (data_column *)cells->inner) {
        cells->is_padded = cells->inner == NULL;
        cells->pad = pad;
    }
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

bool read_slice(PyObject *tuple, size_t rows, column_slice *slice) {
    PyObject *capsule = NULL;
    Py_ssize_t first = 0;
    const held_chunk *held = PyArg_ParseTuple(tuple, "On", &capsule, &first)
                                 ? PyCapsule_GetPointer(capsule, chunk_name)
                                 : NULL;
    if (held == NULL) {
        return false;
    }
    *slice = (column_slice){held->levels, (size_t)first};
    return (first >= 0 && slice->first + rows <= slice->cells->length) ||
           PyErr_Format(PyExc_IndexError, "the rows are not in the chunk");
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the column's few levels
static PyObject *value_to_object(cell_value value) {
    switch (value.kind) {
    case VALUE_WHOLE:
        return PyLong_FromLongLong(value.whole);
    case VALUE_REAL:
        return PyFloat_FromDouble(value.real);
    case VALUE_TEXT:
        return PyUnicode_DecodeUTF8(value.text, (Py_ssize_t)value.length, "replace");
    case VALUE_LIST:
        break;
    default:
        return Py_NewRef(value.kind == VALUE_OTHER ? Py_Ellipsis : Py_None);
    }
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list != NULL && i < value.length; i++) {
        const cell_value item = value_at(value.items, value.first_item + i);
        if (item.kind != VALUE_PAD) {
            append_new(&list, value_to_object(item));
        }
    }
    return list;
}

PyObject *core_cell_at(PyObject *module, PyObject *tuple) {
    (void)module;
    column_slice slice;
    return read_slice(tuple, 1, &slice) ? value_to_object(value_at(slice.cells, slice.first))
                                        : NULL;
}
