/* Reading hand histories, a batch at a time and without the GIL. */
#include "python/binding.h"

#include "lib/os/threads.h"
#include "rows/history/history.h"

static const char run_name[] = "handrank.history";

typedef struct {
    history_inputs inputs;
    history_options options;
    PyObject *arguments; /* which own the player's name */
    history_run *run;
    buffer output, notices;
} held_run;

static void free_run(PyObject *capsule) {
    held_run *held = PyCapsule_GetPointer(capsule, run_name);
    close_history(held->run);
    free_history_inputs(&held->inputs);
    buffer_free(&held->output);
    buffer_free(&held->notices);
    Py_XDECREF(held->arguments);
    PyMem_Free(held);
}

static bool keep_output(void *context, const char *bytes, size_t length) {
    held_run *held = context;
    buffer_add_bytes(&held->output, bytes, length);
    return !held->output.failed;
}

static void keep_notice(void *context, const history_notice *notice) {
    buffer_add_bytes(&((held_run *)context)->notices, notice, sizeof *notice);
}

static bool add_paths(PyObject *paths, history_inputs *inputs) {
    for (Py_ssize_t i = 0; i < PyTuple_Size(paths); i++) {
        const char *path = NULL;
        failure why;
        if (!PyArg_Parse(PyTuple_GetItem(paths, i), "y", &path)) {
            return false;
        }
        PyThreadState *released = PyEval_SaveThread();
        const bool is_added = add_history_path(inputs, path, &why);
        PyEval_RestoreThread(released);
        if (!is_added) {
            const char *name = last_input_name(inputs);
            raise_os_error(why.cause, PyUnicode_DecodeFSDefault(name != NULL ? name : path));
            return false;
        }
    }
    return true;
}

static bool open_run(PyObject *args, held_run *held) {
    history_options *options = &held->options;
    PyObject *paths = NULL;
    PyObject *game_name = NULL;
    PyObject *player = NULL;
    unsigned product = 0;
    unsigned policy = 0;
    hr_game game = HR_GAME_HIGH;
    if (!PyArg_ParseTuple(args, "O!IOOII", &PyTuple_Type, &paths, &product, &game_name, &player,
                          &options->threads, &policy) ||
        (game_name != Py_None && !to_game(game_name, &game)) ||
        (player != Py_None && !PyArg_Parse(player, "y", &options->player)) ||
        !add_paths(paths, &held->inputs)) {
        return false;
    }
    held->arguments = Py_NewRef(args);
    options->product = (history_product)product;
    options->style.format = FORMAT_RAW;
    options->game = game_name != Py_None ? &hr_games[game] : NULL;
    options->threads = options->threads != 0 ? options->threads : hr_usable_cores();
    options->on_error = (on_error)policy;
    const history_listener listener = {held, keep_output, keep_notice, NULL};
    held->run = open_history(&held->inputs, options, &listener);
    return held->run != NULL || PyErr_NoMemory() != NULL;
}

PyObject *core_open_history(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule = new_capsule(sizeof(held_run), run_name, free_run);
    if (capsule != NULL && !open_run(args, PyCapsule_GetPointer(capsule, run_name))) {
        Py_CLEAR(capsule);
    }
    return capsule;
}

static PyObject *notices_to_list(const buffer *notices) {
    PyObject *list = PyList_New(0);
    for (size_t at = 0; list != NULL && at < notices->length; at += sizeof(history_notice)) {
        const history_notice *notice = (const history_notice *)(notices->bytes + at);
        append_new(&list, Py_BuildValue("iyKnsN", (int)notice->kind, notice->input,
                                        (unsigned long long)notice->what.line,
                                        (Py_ssize_t)notice->what.column, notice->hand_id,
                                        file_fault_to_text(&notice->what)));
    }
    return list;
}

static PyObject *totals_to_tuple(const history_options *options, const history_totals *totals) {
    buffer notes = {0};
    add_history_notes(options, totals, &notes);
    PyObject *tuple = Py_BuildValue("KKKKs#", (unsigned long long)totals->audits[AUDIT_OK],
                                    (unsigned long long)totals->audits[AUDIT_WRONG],
                                    (unsigned long long)totals->audits[AUDIT_UNKNOWN],
                                    (unsigned long long)totals->bad_hands,
                                    notes.length > 0 ? notes.bytes : "", (Py_ssize_t)notes.length);
    buffer_free(&notes);
    return tuple;
}

static PyObject *failure_to_tuple(const history_status *status) {
    const failure *why = &status->why;
    if (why->kind == FAILURE_NONE) {
        return Py_NewRef(Py_None);
    }
    return Py_BuildValue("iyKnN", why->kind == FAILURE_SYSTEM ? why->cause : 0,
                         status->failed_input, (unsigned long long)why->what.line,
                         (Py_ssize_t)why->what.column, file_fault_to_text(&why->what));
}

/* Gives the output, the notices, the totals once all is read, and any failure. */
PyObject *core_read_history(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *capsule = NULL;
    uint64_t bytes = 0;
    held_run *held = PyArg_ParseTuple(args, "OO&", &capsule, to_uint64, &bytes)
                         ? PyCapsule_GetPointer(capsule, run_name)
                         : NULL;
    if (held == NULL) {
        return NULL;
    }
    held->output.length = held->notices.length = 0;
    PyThreadState *released = PyEval_SaveThread();
    const history_status *status = read_history(held->run, bytes);
    PyEval_RestoreThread(released);
    if (held->output.failed || held->notices.failed) {
        return PyErr_NoMemory();
    }
    return Py_BuildValue(
        "NNNN", PyBytes_FromStringAndSize(held->output.bytes, (Py_ssize_t)held->output.length),
        notices_to_list(&held->notices),
        status->is_done ? totals_to_tuple(&held->options, &status->totals) : Py_NewRef(Py_None),
        failure_to_tuple(status));
}
