/* Runs the row engine on a block of columns in memory, without the GIL. Its writers copy the
 * results into the caller's arrays. */
#include "python/table.h"

#include "lib/os/threads.h"
#include "rows/run/engine.h"

#include <pthread.h>
#include <time.h>

typedef struct {
    size_t index;
    hr_fault fault;
} row_fault;

typedef struct {
    const added_columns *added; /* NULL for `rank` and `compare`, which have one output */
    hr_side side;
    Py_buffer *outputs;
    buffer faults; /* of the rows that an annotation marks */
    PyThreadState *released;
    time_t signals_checked;
    pthread_t caller;
    unsigned threads;
    atomic_bool has_raised;
} block_run;

static void store_scores(void *context, const scored_rows *part, buffer *out) {
    (void)out;
    const block_run *run = context;
    const bool is_pair = part->rows->shape.hands == 2;
    const size_t size = is_pair ? 1 : sizeof(hr_rank);
    const char *values = is_pair                    ? (const void *)part->scores->verdicts
                         : run->side == HR_SIDE_LOW ? (const void *)part->scores->low
                                                    : (const void *)part->scores->high;
    memcpy((char *)run->outputs->buf + (part->first_line - 1 + part->from) * size,
           values + part->from * size, (part->to - part->from) * size);
}

static void store_columns(void *context, const scored_rows *part, buffer *out) {
    (void)out;
    const block_run *run = context;
    for (size_t i = 0; i < run->added->count; i++) {
        const added_column *column = &run->added->at[i];
        const size_t size = value_bytes(column->kind->type);
        memcpy((char *)run->outputs[i].buf + (part->first_line - 1 + part->from) * size,
               value_in(part->results, column, part->from), (part->to - part->from) * size);
    }
}

/* The outputs come filled with what stands for a bad row. */
static void keep_fault(void *context, const line *bad, const hr_fault *fault, buffer *out) {
    const block_run *run = context;
    row_fault kept = {(size_t)bad->offset, *fault};
    kept.fault.hint = HR_HINT_NONE; /* as in the command */
    buffer_add_bytes(out, &kept, run->added != NULL ? sizeof kept : 0);
}

/* The faults are the only output, which the scan hands over in order. */
static bool collect_faults(void *context, const char *bytes, size_t length) {
    buffer_add_bytes(&((block_run *)context)->faults, bytes, length);
    return true;
}

/* Equities can take minutes. The GIL is taken seldom, as other threads may make that slow. */
static bool check_signals(void *context) {
    block_run *run = context;
    if (pthread_equal(pthread_self(), run->caller) && time(NULL) != run->signals_checked &&
        !run->has_raised) {
        PyEval_RestoreThread(run->released);
        run->has_raised = PyErr_CheckSignals() != 0;
        run->released = PyEval_SaveThread();
        run->signals_checked = time(NULL);
    }
    return run->has_raised;
}

static void append_fault(PyObject **list, size_t index, const problem *what) {
    append_new(list, Py_BuildValue("nN", (Py_ssize_t)index, problem_to_text(what)));
}

/* Gives each bad row's index and message: all that are marked, or the one that stopped the run. */
static PyObject *run_block(block_run *run, engine *rows, size_t count, bool marks) {
    const row_writer writer = {run, true, run->added != NULL ? store_columns : store_scores,
                               keep_fault, .added = run->added};
    const engine_options options = {.scan.on_error = marks ? ON_ERROR_MARK : ON_ERROR_STOP,
                                    .scan.threads = run->threads,
                                    .skips_shared = true};
    source input = source_of_rows(count);
    failure why = {0};
    rows->options = &options;
    rows->writer = &writer;
    run->caller = pthread_self();
    run->released = PyEval_SaveThread();
    run_planned(rows, &input, &(scan_listener){.context = run, .write = collect_faults},
                &(row_totals){0}, &why);
    PyEval_RestoreThread(run->released);
    PyObject *list = run->has_raised                                    ? NULL
                     : why.kind == FAILURE_SYSTEM || run->faults.failed ? PyErr_NoMemory()
                                                                        : PyList_New(0);
    const size_t column = why.what.column != NOWHERE && run->added == NULL ? why.what.column : 0;
    if (list != NULL && why.kind != FAILURE_NONE) {
        append_fault(&list, (size_t)why.what.line - 1, &(problem){why.what.fault, column});
    }
    for (size_t at = 0; list != NULL && at < run->faults.length; at += sizeof(row_fault)) {
        const row_fault *bad = (const void *)(run->faults.bytes + at);
        append_fault(&list, bad->index, &(problem){bad->fault, 0});
    }
    buffer_free(&run->faults);
    return list;
}

static bool open_outputs(block_run *run, PyObject *arrays, size_t rows) {
    for (size_t i = 0; i < run->added->count; i++) {
        PyObject *array = PyTuple_GetItem(arrays, (Py_ssize_t)i);
        if (array == NULL || PyObject_GetBuffer(array, &run->outputs[i], PyBUF_WRITABLE) != 0) {
            return false;
        }
        if ((size_t)run->outputs[i].len < rows * value_bytes(run->added->at[i].kind->type)) {
            return raise_size_mismatch();
        }
    }
    return true;
}

PyObject *core_annotate(PyObject *module, PyObject *args) {
    (void)module;
    memory_table *self = NULL;
    PyObject *slices = NULL;
    PyObject *arrays = NULL;
    Py_ssize_t rows = 0;
    if (!PyArg_ParseTuple(args, "O&O!nO!", to_table, &self, &PyTuple_Type, &slices, &rows,
                          &PyTuple_Type, &arrays) ||
        !read_block(slices, (size_t)rows, &self->found.plan, &self->block)) {
        return NULL;
    }
    block_run run = {&self->added, .outputs = PyMem_Calloc(self->added.count, sizeof(Py_buffer))};
    if (run.outputs == NULL) {
        return PyErr_NoMemory();
    }
    run.threads = !has_slow_kind(&self->added.kinds) ? 1
                  : self->threads != 0               ? self->threads
                                                     : hr_usable_cores();
    self->added.context.is_cancelled = check_signals;
    self->added.context.context = &run;
    engine block = {.reader = arrow_reader(&self->found.plan, &self->block, (size_t)rows),
                    .first = self->first};
    PyObject *faults = open_outputs(&run, arrays, (size_t)rows)
                           ? run_block(&run, &block, (size_t)rows, self->request.marks)
                           : NULL;
    self->first = block.first;
    for (size_t i = 0; i < self->added.count; i++) {
        PyBuffer_Release(&run.outputs[i]);
    }
    PyMem_Free(run.outputs);
    return faults;
}

/* Each of `columns` is a part and a name. Rows may differ in size. */
static bool plan_columns(const row_job *job, PyObject *columns, read_plan *plan) {
    plan->format = job->format;
    plan->format.mixed = true;
    for (Py_ssize_t i = 0; i < PyList_Size(columns); i++) {
        const char *name = NULL;
        Py_ssize_t length = 0;
        uint8_t part = 0;
        if (i == MAX_PLACES) {
            return PyErr_Format(PyExc_ValueError, "more than %d columns of cards", MAX_PLACES);
        }
        if (!PyArg_ParseTuple(PyList_GetItem(columns, i), "bs#", &part, &name, &length)) {
            return false;
        }
        plan->chosen.columns[plan->chosen.count++] = make_column(0, name, part);
    }
    return true;
}

PyObject *core_score_columns(PyObject *module, PyObject *args) {
    (void)module;
    row_job job;
    PyObject *columns = NULL;
    PyObject *slices = NULL;
    int as_lines = 0;
    int marks = 0;
    Py_buffer out;
    if (!PyArg_ParseTuple(args, "O&O!O!ppw*", to_job, &job, &PyList_Type, &columns, &PyTuple_Type,
                          &slices, &as_lines, &marks, &out)) {
        return NULL;
    }
    const size_t rows = (size_t)out.len / result_bytes(&job);
    read_plan *plan = PyMem_Calloc(1, sizeof *plan);
    const cell_reading of_cells = job.format.na_count > 0 ? READ_AS_TABLE : READ_AS_CARDS;
    arrow_rows block = {.reading = as_lines ? READ_AS_LINES : of_cells};
    PyObject *faults = plan == NULL ? PyErr_NoMemory() : NULL;
    if (plan != NULL && plan_columns(&job, columns, plan) &&
        read_block(slices, rows, plan, &block)) {
        mark_invalid(&job, out.buf, rows);
        engine run = {.reader = arrow_reader(plan, &block, rows), .first.is_fixed = true};
        faults = run_block(&(block_run){.side = job.side, .outputs = &out}, &run, rows, marks);
    }
    PyMem_Free(plan);
    PyBuffer_Release(&out);
    return faults;
}
