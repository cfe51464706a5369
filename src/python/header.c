/* A frame's names and first row as the top of a table, so that the command's rules choose its
 * columns. */
#include "python/binding.h"

#include "rows/read/roles.h"

static bool spell_line(PyObject *texts, buffer *to, line *out) {
    for (Py_ssize_t i = 0; i < PyList_Size(texts); i++) {
        cell_value value = {.kind = VALUE_TEXT};
        problem bad = {0};
        if (text_of(PyList_GetItem(texts, i), &value.text, &value.length, &bad) != HR_OK) {
            raise_problem(&bad);
            return false;
        }
        add_quoted_cell(to, HR_GAME_HIGH, value);
    }
    if (to->failed) {
        PyErr_NoMemory();
    }
    *out =
        (line){.text = to->length > 0 ? to->bytes : "", .length = to->length, .whole = to->length};
    return !to->failed;
}

bool choose_in_frame(PyObject *names, PyObject *first_row, text_layout *layout,
                     choice_report *report) {
    buffer spelled = {0};
    line sample;
    layout->table.delimiter = layout->format.delimiter = ',';
    const bool is_spelled = spell_line(names, &layout->header, &layout->table.header) &&
                            spell_line(first_row, &spelled, &sample);
    if (is_spelled) {
        *report =
            choose_columns(&layout->format, sample.length > 0 ? &sample : NULL, &layout->table);
    }
    buffer_free(&spelled);
    return is_spelled;
}

PyObject *chosen_to_list(const column_list *chosen) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list != NULL && i < chosen->count; i++) {
        const table_column *one = &chosen->columns[i];
        if (!append_new(list, Py_BuildValue("ni", (Py_ssize_t)one->at, one->part))) {
            Py_CLEAR(list);
        }
    }
    return list;
}

PyObject *core_choose_columns(PyObject *module, PyObject *args) {
    (void)module;
    row_job job;
    PyObject *names = NULL;
    PyObject *first_row = NULL;
    if (!PyArg_ParseTuple(args, "O&O!O!", to_job, &job, &PyList_Type, &names, &PyList_Type,
                          &first_row)) {
        return NULL;
    }
    text_layout layout = {.format = job.format};
    choice_report report;
    const bool is_chosen = choose_in_frame(names, first_row, &layout, &report);
    close_layout(&layout);
    if (!is_chosen) {
        return NULL;
    }
    layout.table.chosen.count *= report.choice != CHOICE_NONE;
    return Py_BuildValue("NN", PyBool_FromLong(report.choice == CHOICE_ROLES),
                         chosen_to_list(&layout.table.chosen));
}
