/* Scoring a file, or reading its cards. Runs without the GIL from start to end. */
#include "python/binding.h"

#include "lib/os/threads.h"
#include "rows/run/engine.h"
#include "rows/write/results.h"

typedef struct {
    engine_options options;
    column_list columns;
    const char *path;
    int cards_only, is_dry_run;
    const char *cancelled; /* another thread sets it */

    buffer results;
    _Atomic size_t width; /* results or cards for each line */
    result_style style;
    survey found; /* a run that is not dry keeps its notes as the facts */
    row_totals totals;
    failure why;
} file_run;

static int read_layout(PyObject *tuple, file_run *run) {
    row_format *format = &run->options.rows;
    const char *delimiter = NULL;
    unsigned input = 0;
    const char *columns = NULL;
    long long header = 0;
    int every_line = 0;
    if (!PyArg_ParseTuple(tuple, "IzzLpp", &input, &columns, &delimiter, &header, &every_line,
                          &run->is_dry_run)) {
        return 0;
    }
    format->input = (input_kind)input;
    format->fixed_header = header >= 0;
    format->header_lines = header >= 0 ? (uint64_t)header : 0;
    format->every_line = every_line;
    hr_fault fault;
    if (delimiter != NULL && parse_delimiter(delimiter, &format->delimiter, &fault) != HR_OK) {
        PyErr_Format(PyExc_ValueError, "delimiter: %s", fault.message);
        return 0;
    }
    format->columns = columns != NULL ? &run->columns : NULL;
    if (columns != NULL && parse_columns(columns, ANY_CARDS, &run->columns, &fault) != HR_OK) {
        PyErr_Format(PyExc_ValueError, "columns: %s", fault.message);
        return 0;
    }
    return 1;
}

static int to_scan_options(PyObject *tuple, void *address) {
    scan_options *scan = address;
    unsigned policy = 0;
    if (!PyArg_ParseTuple(tuple, "IIO&O&", &scan->threads, &policy, to_uint64, &scan->shard,
                          to_uint64, &scan->shards)) {
        return 0;
    }
    scan->threads = scan->threads != 0 ? scan->threads : hr_usable_cores();
    scan->on_error = (on_error)policy;
    return 1;
}

static bool keep_results(void *context, const char *bytes, size_t length) {
    file_run *run = context;
    buffer_add_bytes(&run->results, bytes, length);
    return !run->results.failed;
}

static void keep_top(void *context, const read_plan *plan) {
    buffer *notes = &((file_run *)context)->found.facts;
    if (plan->titles > 0) {
        buffer_format(notes, "titles%c%u%c", 0, plan->titles, 0);
    }
    if (plan->second_header.whole > 0) {
        buffer_format(notes, "second header%c%.*s%c", 0, (int)plan->second_header.length,
                      plan->second_header.text, 0);
    }
}

static void keep_ignored(void *context, const read_plan *plan, const table_column *columns,
                         size_t count) {
    (void)plan;
    const table_column *last = &columns[count - 1];
    buffer *notes = &((file_run *)context)->found.facts;
    last->name[0] != '\0' ? buffer_format(notes, "ignored%c%s%c", 0, last->name, 0)
                          : buffer_format(notes, "ignored%c%zu%c", 0, last->at + 1, 0);
}

static bool is_still_wanted(void *context, uint64_t done, uint64_t total) {
    (void)done;
    (void)total;
    return !__atomic_load_n(((const file_run *)context)->cancelled, __ATOMIC_RELAXED);
}

/* Every row has the first one's shape, and none is marked. */
static void write_cards(void *context, const scored_rows *part, buffer *out) {
    const size_t width = cards_in_row(part->rows->shape);
    ((file_run *)context)->width = width;
    char *at = buffer_reserve(out, (part->to - part->from) * width);
    for (size_t i = part->from; at != NULL && i < part->to; i++, out->length += width) {
        for (size_t card = 0; card < width; card++) {
            *at++ = (char)column_at(part->rows, card)[i];
        }
    }
}

static void run_file(file_run *run) {
    const scan_listener listener = {run,      keep_results, NULL,
                                    keep_top, keep_ignored, is_still_wanted};
    const row_format *format = &run->options.rows;
    run->style.game = format->game;
    run->style.hands = format->hands;
    run->style.format = FORMAT_RAW;
    const row_writer writer = run->cards_only ? (row_writer){.context = run, .write = write_cards}
                                              : result_writer(&run->style);
    run->width = run->cards_only ? 0 : hr_count_sides(&hr_games[format->game]);
    source input;
    if (source_open(&input, run->path, SOURCE_READ, &run->why)) {
        run->is_dry_run
            ? survey_input(&input, format, &run->found, &run->why)
            : run_engine(&input, &run->options, &writer, &listener, &run->totals, &run->why);
    }
    source_blame_damage(&input, &run->why);
    source_close(&input);
}

static PyObject *run_to_tuple(const file_run *run) {
    if (run->results.failed) {
        return PyErr_NoMemory();
    }
    const failure *why = &run->why;
    return Py_BuildValue(
        "Nn(KKK)N(NiKnN)",
        PyByteArray_FromStringAndSize(run->results.bytes, (Py_ssize_t)run->results.length),
        (Py_ssize_t)run->width, (unsigned long long)run->totals.invalid,
        (unsigned long long)run->totals.shared, (unsigned long long)run->totals.comments_with_cards,
        facts_to_bytes(&run->found), PyBool_FromLong(why->kind != FAILURE_NONE),
        why->kind == FAILURE_SYSTEM ? why->cause : 0, (unsigned long long)why->what.line,
        (Py_ssize_t)why->what.column, file_fault_to_text(&why->what));
}

PyObject *core_score_file(PyObject *module, PyObject *args) {
    (void)module;
    file_run *run = PyMem_Calloc(1, sizeof *run); /* too large for the stack */
    if (run == NULL) {
        return PyErr_NoMemory();
    }
    row_job job;
    PyObject *layout = NULL;
    PyObject *result = NULL;
    Py_buffer cancelled = {0};
    if (PyArg_ParseTuple(args, "O&yOO&pw*", to_job, &job, &run->path, &layout, to_scan_options,
                         &run->options.scan, &run->cards_only, &cancelled)) {
        run->options.rows = job.format;
        run->cancelled = cancelled.buf;
        if (read_layout(layout, run)) {
            PyThreadState *released = PyEval_SaveThread();
            run_file(run);
            PyEval_RestoreThread(released);
            result = run_to_tuple(run);
        }
        PyBuffer_Release(&cancelled);
    }
    buffer_free(&run->results);
    close_survey(&run->found);
    PyMem_Free(run);
    return result;
}
