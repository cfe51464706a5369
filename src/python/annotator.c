#include "python/annotator.h"

static const char annotator_name[] = "handrank.annotator";

/* What _annotate.py calls each kind, and the bytes of a value. */
static const struct {
    const char *name;
    size_t bytes;
} kinds[ADDITIONS] = {[ADD_RANK] = {"rank", sizeof(hr_rank)},
                      [ADD_LOW_RANK] = {"rank", sizeof(hr_rank)},
                      [ADD_CATEGORY] = {"category", sizeof(hr_rank)},
                      [ADD_DESCRIPTION] = {"description", sizeof(hr_rank)},
                      [ADD_BEST] = {"best", BEST_BYTES},
                      [ADD_STRENGTH] = {"fraction", sizeof(double)},
                      [ADD_EQUITY] = {"fraction", sizeof(double)},
                      [ADD_WINNERS] = {"winners", sizeof(uint32_t)},
                      [ADD_LOW_WINNERS] = {"winners", sizeof(uint32_t)},
                      [ADD_ERROR] = {"error", 0}};

size_t value_bytes(const added_column *which) {
    return kinds[which->kind].bytes;
}

int to_annotator(PyObject *capsule, void *address) {
    return (*(annotator **)address = PyCapsule_GetPointer(capsule, annotator_name)) != NULL;
}

static void free_annotator(PyObject *capsule) {
    annotator *self = PyCapsule_GetPointer(capsule, annotator_name);
    close_layout(&self->layout);
    hr_free_solver(self->solver);
    PyMem_Free(self);
}

static void copy_name(const char *name, char to[MAX_NAME_BYTES]) {
    hr_text text = hr_text_in(to, MAX_NAME_BYTES);
    hr_text_add(&text, name);
}

/* Each item is a column's name, its part, and its hand's name or "". */
static bool read_given(PyObject *list, annotator *self, char (*hand_names)[MAX_NAME_BYTES]) {
    row_format *format = &self->layout.format;
    for (Py_ssize_t i = 0; i < PyList_Size(list); i++) {
        const char *name = NULL;
        const char *hand_name = NULL;
        uint8_t part = 0;
        if (!PyArg_ParseTuple(PyList_GetItem(list, i), "sbs", &name, &part, &hand_name)) {
            return false;
        }
        if (i == MAX_PLACES) {
            PyErr_Format(PyExc_ValueError, "more than %d columns of cards", MAX_PLACES);
            return false;
        }
        table_column *next = &self->given.columns[self->given.count++];
        next->part = part;
        copy_name(name, next->name);
        if (part < MAX_HANDS) {
            format->hands = part + 1U;
            copy_name(hand_name, hand_names[part]);
        }
        format->columns = &self->given;
    }
    return true;
}

static hr_status plan_columns(annotator *self, const choice_report *report, const char *additions,
                              const char (*hand_names)[MAX_NAME_BYTES], hr_fault *fault) {
    if (report->fault.status != HR_OK) {
        *fault = report->fault;
        return fault->status;
    }
    if (report->choice == CHOICE_NONE) {
        hr_refuse(fault, HR_ERROR_ARGUMENT, 0,
                  "no column is named hand, cards or hole, nor are two black and white");
        return hr_advise(fault, HR_HINT_CHOOSE_HANDS);
    }
    if ((additions != NULL && parse_additions(additions, &self->wanted, fault) != HR_OK) ||
        list_added_columns(&self->layout, &self->wanted, self->marks, hand_names, &self->added,
                           fault) != HR_OK) {
        return fault->status;
    }
    return open_solver_for(&self->layout.format, &self->wanted, NULL, &self->solver)
               ? HR_OK
               : hr_refuse(fault, HR_ERROR_RESOURCES, 0, "out of memory");
}

static PyObject *added_to_list(const added_columns *added) {
    PyObject *list = PyList_New(0);
    for (const added_column *c = added->at; list != NULL && c < added->at + added->count; c++) {
        if (!append_new(list, Py_BuildValue("ss", c->name, kinds[c->kind].name))) {
            Py_CLEAR(list);
        }
    }
    return list;
}

static void keep_only_chosen_cells(table *layout) {
    for (size_t i = 0; i < layout->chosen.count; i++) {
        layout->chosen.columns[i].at = i + 1;
    }
    layout->width = layout->header.length = 0;
}

static PyObject *open_annotator(annotator *self, PyObject *capsule, PyObject *args) {
    row_format *format = &self->layout.format;
    PyObject *names = NULL;
    PyObject *first_row = NULL;
    PyObject *given = NULL;
    PyObject *game = NULL;
    const char *additions = NULL;
    int marks = 0;
    int mixed = 0;
    char hand_names[MAX_HANDS][MAX_NAME_BYTES] = {{0}};
    if (!PyArg_ParseTuple(args, "O!O!O!Ozpp", &PyList_Type, &names, &PyList_Type, &first_row,
                          &PyList_Type, &given, &game, &additions, &marks, &mixed) ||
        (game != Py_None && !to_game(game, &format->game)) ||
        !read_given(given, self, hand_names)) {
        return NULL;
    }
    format->annotating = format->one_deck = true;
    format->game_may_change = game == Py_None;
    format->mixed = mixed;
    self->marks = marks;
    choice_report report;
    problem bad = {0};
    if (!choose_in_frame(names, first_row, &self->layout, &report) ||
        plan_columns(self, &report, additions, (const char(*)[MAX_NAME_BYTES])hand_names,
                     &bad.fault) != HR_OK) {
        return raise_problem(&bad);
    }
    PyObject *chosen = chosen_to_list(&self->layout.table.chosen);
    keep_only_chosen_cells(&self->layout.table);
    return chosen == NULL ? NULL
                          : Py_BuildValue("OsNN", capsule, hr_game_name(format->game), chosen,
                                          added_to_list(&self->added));
}

PyObject *core_open_annotator(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule = new_capsule(sizeof(annotator), annotator_name, free_annotator);
    PyObject *result =
        capsule != NULL
            ? open_annotator(PyCapsule_GetPointer(capsule, annotator_name), capsule, args)
            : NULL;
    Py_XDECREF(capsule);
    return result;
}
