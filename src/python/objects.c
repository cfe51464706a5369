/* Python's objects in Arrow's layout, where the cells are all text, all integers or all lists. Any
 * other column takes the slow twin, _chunk_of_any_objects. */
#include "python/binding.h"

#include <math.h>

typedef enum { NOTHING_YET, TEXTS, INTEGERS, LISTS, MIXED } cell_kind;

typedef struct {
    PyObject *array_type, *also_missing; /* NumPy's array, and pandas's NA */
    PyObject *array_to_list;
    cell_kind kind;
    int64_t *offsets; /* from 0 up to and including the count of cells */
    double *numbers;
    uint8_t *validity;
    bool has_missing;
    buffer text;
    PyObject *items; /* of all the lists */
} layout;

static bool is_missing(const layout *to, PyObject *object) {
    return object == Py_None || object == to->also_missing ||
           (PyFloat_CheckExact(object) && isnan(PyFloat_AsDouble(object)));
}

/* Each of these returns the cell's kind. */
static cell_kind add_text(layout *to, PyObject *object, size_t index) {
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(object, &length);
    if (text == NULL) {
        return MIXED;
    }
    buffer_add_bytes(&to->text, text, (size_t)length);
    to->offsets[index + 1] += length;
    return to->text.failed ? MIXED : TEXTS;
}

static cell_kind add_integer(layout *to, PyObject *object, size_t index) {
    int overflow = 0;
    to->numbers[index] = (double)PyLong_AsLongAndOverflow(object, &overflow);
    return overflow == 0 ? INTEGERS : MIXED;
}

static cell_kind add_items(layout *to, PyObject *object, size_t index) {
    const bool is_array = (PyObject *)Py_TYPE(object) == to->array_type;
    PyObject *items = is_array ? PyObject_CallFunctionObjArgs(to->array_to_list, object, NULL)
                               : Py_NewRef(object);
    const bool is_added = items != NULL &&
                          (PyList_CheckExact(items) || PyTuple_CheckExact(items)) &&
                          PyList_SetSlice(to->items, PY_SSIZE_T_MAX, PY_SSIZE_T_MAX, items) == 0;
    Py_XDECREF(items);
    to->offsets[index + 1] = PyList_Size(to->items);
    return is_added ? LISTS : MIXED;
}

static void add_cell(layout *to, PyObject *object, size_t index) {
    to->offsets[index + 1] = to->offsets[index];
    if (is_missing(to, object)) {
        to->has_missing = true;
        return;
    }
    to->validity[index / 8] |= (uint8_t)(1U << index % 8);
    const cell_kind kind = (PyUnicode_CheckExact(object) ? add_text
                            : PyLong_CheckExact(object)  ? add_integer
                                                         : add_items)(to, object, index);
    to->kind = to->kind == NOTHING_YET || to->kind == kind ? kind : MIXED;
}

static PyObject *layout_to_tuple(const layout *from, Py_ssize_t count) {
    const bool are_numbers = from->kind == INTEGERS;
    return Py_BuildValue("sy#y#y#O",
                         are_numbers           ? "g"
                         : from->kind == TEXTS ? "U"
                                               : "+L",
                         (const char *)from->validity, from->has_missing ? (count + 7) / 8 : 0,
                         are_numbers ? (const char *)from->numbers : (const char *)from->offsets,
                         (count + !are_numbers) * 8, from->text.length > 0 ? from->text.bytes : "",
                         (Py_ssize_t)from->text.length, from->items);
}

/* Gives Arrow's format, the three buffers and the lists' items; or None for the slow twin, which
 * also raises any error. */
PyObject *core_lay_out_objects(PyObject *module, PyObject *args) {
    (void)module;
    layout to = {0};
    PyObject *cells = NULL;
    if (!PyArg_ParseTuple(args, "O!OOO", &PyList_Type, &cells, &to.array_type, &to.array_to_list,
                          &to.also_missing)) {
        return NULL;
    }
    const size_t count = (size_t)PyList_Size(cells);
    to.offsets = PyMem_Calloc(count + 1, sizeof *to.offsets);
    to.numbers = PyMem_Calloc(count + 1, sizeof *to.numbers);
    to.validity = PyMem_Calloc(count / 8 + 1, 1);
    to.items = PyList_New(0);
    const bool has_room =
        to.offsets != NULL && to.numbers != NULL && to.validity != NULL && to.items != NULL;
    for (size_t i = 0; has_room && i < count && to.kind != MIXED; i++) {
        PyObject *object = PyList_GetItem(cells, (Py_ssize_t)i);
        if (object != NULL) {
            add_cell(&to, object, i);
        } else {
            to.kind = MIXED;
        }
    }
    PyErr_Clear();
    PyObject *result = to.kind == NOTHING_YET || to.kind == MIXED
                           ? Py_NewRef(Py_None)
                           : layout_to_tuple(&to, (Py_ssize_t)count);
    PyMem_Free(to.offsets);
    PyMem_Free(to.numbers);
    PyMem_Free(to.validity);
    Py_XDECREF(to.items);
    buffer_free(&to.text);
    return result;
}
