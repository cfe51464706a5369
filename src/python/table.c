/* Planning a table in memory, by the rules that plan a file. */
#include "python/table.h"

#include "rows/detect/probe.h"

static const char table_name[] = "handrank.table";

int to_table(PyObject *capsule, void *address) {
    return (*(memory_table **)address = PyCapsule_GetPointer(capsule, table_name)) != NULL;
}

static void free_table(PyObject *capsule) {
    memory_table *self = PyCapsule_GetPointer(capsule, table_name);
    close_survey(&self->found);
    close_added_columns(&self->added);
    hr_free_opponents(&self->request.against);
    Py_XDECREF(self->arguments);
    PyMem_Free(self);
}

bool read_block(PyObject *slices, size_t rows, const read_plan *plan, arrow_rows *block) {
    bool is_read =
        rows <= MOST_ARROW_ROWS || PyErr_Format(PyExc_ValueError, "too many rows at once");
    for (size_t i = 0; is_read && i < plan->chosen.count + (plan->format.opponents_column != NULL);
         i++) {
        PyObject *slice = PyTuple_GetItem(slices, (Py_ssize_t)i);
        is_read = slice != NULL && read_slice(slice, rows, &block->at[i]);
    }
    return is_read;
}

PyObject *core_role_of(PyObject *module, PyObject *args) {
    (void)module;
    const char *name = NULL;
    Py_ssize_t length = 0;
    return PyArg_ParseTuple(args, "s#", &name, &length)
               ? PyLong_FromLong(role_of(name, (size_t)length))
               : NULL;
}

typedef enum { ALL_ROWS, WHILE_TEXT, UNTIL_CARDS, UNTIL_CARDS_IN_TEXT } tally_extent;

/* A quick test, which any value with cards in text passes. */
static bool may_spell_cards(cell_value value) {
    while (value.kind == VALUE_LIST && value.length > 0) {
        value = value_at(value.items, value.first_item);
    }
    return value.kind == VALUE_TEXT && may_hold_cards(value.text, 0, value.length);
}

/* The first of these rows that may have cards in text. Plain text is tested where it lies. */
static size_t next_to_search(column_slice slice, size_t i, size_t rows) {
    const data_column cells = *slice.cells;
    const size_t first = cells.offset + slice.first;
    if (cells.layout == LAYOUT_TEXT_VIEWS) { /* a view has its length, and then four bytes */
        const char *views = (const char *)cells.buffers[0] + sizeof(uint32_t);
        while (i < rows &&
               !may_start_cards(views + (first + i) * (sizeof(uint32_t) + MOST_INLINE_BYTES))) {
            i++;
        }
    } else if (cells.layout == LAYOUT_TEXT) {
        while (i < rows && !may_hold_cards(cells.buffers[1], offset_at(&cells, 0, first + i),
                                           offset_at(&cells, 0, first + i + 1))) {
            i++;
        }
    }
    return i;
}

static bool goes_on(column_tally tally, tally_extent extent) {
    return extent >= UNTIL_CARDS
               ? tally.with_cards == 0
               : tally.rows < SAMPLE_ROWS && (extent == ALL_ROWS || tally.with_text == tally.rows);
}

/* `runs` yields pairs of a Slice and its number of rows. It is read only as far as needed. */
static column_tally tally_runs(const read_plan *plan, PyObject *runs, tally_extent extent) {
    column_tally tally = {0};
    for (PyObject *run; runs != NULL && goes_on(tally, extent) && (run = PyIter_Next(runs));) {
        PyObject *tuple = NULL;
        Py_ssize_t rows = 0;
        column_slice slice;
        if (!PyArg_ParseTuple(run, "On", &tuple, &rows) ||
            !read_slice(tuple, (size_t)rows, &slice)) {
            runs = NULL;
        }
        for (size_t i = 0; runs != NULL && i < (size_t)rows && goes_on(tally, extent); i++) {
            i = extent == UNTIL_CARDS_IN_TEXT ? next_to_search(slice, i, (size_t)rows - 1) : i;
            const cell_value value = value_at(slice.cells, slice.first + i);
            size_t cards = 0;
            if (extent != UNTIL_CARDS_IN_TEXT || may_spell_cards(value)) {
                const cell_content content = content_of_value(plan, value, &cards);
                add_to_tally(&tally, content, cards);
            }
        }
        Py_DECREF(run);
    }
    return tally;
}

PyObject *core_tally(PyObject *module, PyObject *args) {
    (void)module;
    memory_table *self = NULL;
    PyObject *runs = NULL;
    unsigned extent = 0;
    if (!PyArg_ParseTuple(args, "O&OI", to_table, &self, &runs, &extent)) {
        return NULL;
    }
    const column_tally tally = tally_runs(&self->found.plan, runs, (tally_extent)extent);
    return PyErr_Occurred() ? NULL
                            : Py_BuildValue("nnn", (Py_ssize_t)tally.with_cards,
                                            (Py_ssize_t)tally.with_text, (Py_ssize_t)tally.fewest);
}

typedef struct {
    const read_plan *plan;
    PyObject *runs_of; /* takes a column's place */
} tally_context;

static column_tally tally_column(void *context, const table_column *column, bool while_text) {
    const tally_context *in = context;
    PyObject *runs =
        PyErr_Occurred() ? NULL : PyObject_CallFunction(in->runs_of, "n", (Py_ssize_t)column->at);
    const column_tally tally = tally_runs(in->plan, runs, while_text ? WHILE_TEXT : ALL_ROWS);
    Py_XDECREF(runs);
    return tally;
}

/* Each of `given` is a column's name, its part, and its hand's name or "". */
static bool read_names(PyObject *names, PyObject *given, memory_table *self) {
    row_format *format = &self->found.plan.format;
    const char *name = NULL;
    for (Py_ssize_t i = 0; i < PyList_Size(names); i++) {
        Py_ssize_t length = 0;
        if (!PyArg_Parse(PyList_GetItem(names, i), "s#", &name, &length)) {
            return false;
        }
        add_name(&self->found.plan, name);
    }
    for (Py_ssize_t i = 0; given != NULL && i < PyList_Size(given); i++) {
        const char *hand_name = NULL;
        uint8_t part = 0;
        if (!PyArg_ParseTuple(PyList_GetItem(given, i), "sbs", &name, &part, &hand_name)) {
            return false;
        }
        if (i == MAX_PLACES) {
            return PyErr_Format(PyExc_ValueError, "more than %d columns of cards", MAX_PLACES);
        }
        self->given.columns[self->given.count++] = make_column(0, name, part);
        if (part < MAX_HANDS) {
            format->hands = part + 1U;
            memcpy(self->request.hand_names[part], hand_name,
                   strnlen(hand_name, MAX_NAME_BYTES - 1));
        }
        format->columns = &self->given;
    }
    return !self->found.plan.names.failed || PyErr_NoMemory();
}

/* Reads the `add` of an annotation, and its EquityOptions of _annotate.py. */
static bool read_request(const char *kinds, PyObject *equity, memory_table *self) {
    row_format *format = &self->found.plan.format;
    column_request *request = &self->request;
    hr_equity_options *sampling = &request->sampling;
    PyObject *against = NULL;
    problem bad = {0};
    if (!PyArg_ParseTuple(equity, "O!IzO&O&dI", &PyTuple_Type, &against, &request->random_opponents,
                          &format->opponents_column, to_uint64, &sampling->seed, to_uint64,
                          &sampling->trials, &sampling->target_error, &self->threads)) {
        return false;
    }
    for (Py_ssize_t i = 0; i < PyTuple_Size(against); i++) {
        const char *text = NULL;
        hr_error error;
        if (!PyArg_Parse(PyTuple_GetItem(against, i), "s", &text)) {
            return false;
        }
        if (hr_add_opponent(&hr_games[game_for_opponents(format)], text, NULL, &request->against,
                            &error) != HR_OK) {
            return raise_error(&error);
        }
    }
    return ((kinds == NULL || parse_kinds(kinds, &request->kinds, &bad.fault) == HR_OK) &&
            fit_format_to_request(request, format, &bad.fault) == HR_OK) ||
           raise_problem(&bad);
}

static PyObject *open_table(memory_table *self, PyObject *capsule, PyObject *args) {
    read_plan *plan = &self->found.plan;
    PyObject *job = NULL;
    PyObject *names = NULL;
    PyObject *given = NULL;
    tally_context context = {plan, NULL};
    const char *board = NULL;
    const char *kinds = NULL;
    PyObject *equity = NULL;
    int game_may_change = 0;
    int marks = 0;
    if (!PyArg_ParseTuple(args, "OO!O|(ppO!szO)", &job, &PyList_Type, &names, &context.runs_of,
                          &game_may_change, &marks, &PyList_Type, &given, &board, &kinds,
                          &equity) ||
        !to_job(job, &self->job)) {
        return NULL;
    }
    self->arguments = Py_NewRef(args);
    plan->format = self->job.format;
    plan->is_table = true;
    plan->delimiter = ',';
    if (given != NULL) {
        plan->format = for_annotating(plan->format);
        plan->format.game_may_change = game_may_change;
        plan->format.board = parse_fixed_board(plan->format.game, board);
        self->request.marks = marks;
    }
    if ((given != NULL && !read_request(kinds, equity, self)) || !read_names(names, given, self)) {
        return NULL;
    }
    problem bad = {0};
    const choice_report report = choose_columns(plan, tally_column, &context);
    bad.fault = report.fault;
    if (report.fault.status == HR_OK && report.choice == CHOICE_NONE && given != NULL) {
        hr_refuse(
            &bad.fault, HR_ERROR_ARGUMENT, 0,
            "found no column named hand, cards or hole, and no columns named black and white");
        hr_advise(&bad.fault, HR_HINT_CHOOSE_HANDS);
    }
    PyObject *chosen =
        PyErr_Occurred() || bad.fault.status != HR_OK ? raise_problem(&bad) : PyList_New(0);
    for (size_t i = 0;
         chosen != NULL && (given != NULL || plan->is_by_roles) && i < plan->chosen.count; i++) {
        const table_column *one = &plan->chosen.columns[i];
        append_new(&chosen, Py_BuildValue("ni", (Py_ssize_t)one->at, one->part));
    }
    return Py_BuildValue("ONNN", capsule, chosen, PyBool_FromLong(reports_ignored(plan)),
                         PyBool_FromLong(is_game_open(plan)));
}

PyObject *core_open_table(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule = new_capsule(sizeof(memory_table), table_name, free_table);
    PyObject *result = capsule != NULL
                           ? open_table(PyCapsule_GetPointer(capsule, table_name), capsule, args)
                           : NULL;
    Py_XDECREF(capsule);
    return result;
}

/* Gives the size of the first valid row's hands or 0, and how many rows before it are invalid. */
PyObject *core_find_first_row(PyObject *module, PyObject *args) {
    (void)module;
    memory_table *self = NULL;
    PyObject *slices = NULL;
    Py_ssize_t rows = 0;
    if (!PyArg_ParseTuple(args, "O&O!n", to_table, &self, &PyTuple_Type, &slices, &rows) ||
        !read_block(slices, (size_t)rows, &self->found.plan, &self->block)) {
        return NULL;
    }
    const reader from = arrow_reader(&self->found.plan, &self->block, (size_t)rows);
    Py_ssize_t invalid = 0;
    for (line text = {0}; text.offset < (size_t)rows && self->found.shape.hand == 0;
         text.offset++) {
        row dealt;
        const bool is_valid = read_in_default_game(&self->found.plan, &from, &text, &dealt);
        self->found.shape = is_valid ? dealt.shape : (row_shape){0};
        invalid += !is_valid;
    }
    return Py_BuildValue("In", self->found.shape.hand, invalid);
}

/* Gives each value of a column of words and its text, in their order. */
PyObject *core_list_words(PyObject *module, PyObject *args) {
    (void)module;
    hr_game game = HR_GAME_HIGH;
    unsigned index = 0;
    PyObject *words = PyArg_ParseTuple(args, "O&I", to_game, &game, &index) ? PyList_New(0) : NULL;
    const column_kind *kind = &column_kinds[index];
    char text[HR_TEXT_SIZE];
    for (uint16_t i = 0; words != NULL; i++) {
        const uint16_t value = kind->sorted_word != NULL ? kind->sorted_word(game, i) : i + 1;
        if (value == 0 || !kind->word(game, value, text)) {
            break;
        }
        append_new(&words, Py_BuildValue("Hs", value, text));
    }
    return words;
}

/* Gives the game, and each added column's name, type and kind. */
PyObject *core_add_columns(PyObject *module, PyObject *args) {
    (void)module;
    memory_table *self = NULL;
    problem bad = {0};
    unsigned hand = 0;
    if (!PyArg_ParseTuple(args, "O&I", to_table, &self, &hand)) {
        return NULL;
    }
    self->first = (first_shape){.is_fixed = hand > 0, .shape.hand = hand};
    const read_plan *plan = &self->found.plan;
    if (open_added_columns(plan, &self->request, NULL, &self->added, &bad.fault) != HR_OK) {
        return raise_problem(&bad);
    }
    PyObject *list = PyList_New(0);
    for (const added_column *c = self->added.at;
         list != NULL && c < self->added.at + self->added.count; c++) {
        append_new(&list, Py_BuildValue("sin", c->name, c->kind->type, c->kind - column_kinds));
    }
    return Py_BuildValue("sN", hr_game_name(plan->format.game), list);
}

PyObject *core_list_facts(PyObject *module, PyObject *args) {
    (void)module;
    memory_table *self = NULL;
    if (!PyArg_ParseTuple(args, "O&", to_table, &self)) {
        return NULL;
    }
    list_column_facts(&self->found);
    return facts_to_bytes(&self->found);
}
