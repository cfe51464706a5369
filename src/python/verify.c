/* Checking a Python function as `verify --protocol scores` checks a command. */
#include "python/binding.h"

#include "check/against/against.h"
#include "check/against/report.h"

static bool add_score(PyObject *value, hr_text *answer) {
    if (value == Py_None) {
        hr_text_add(answer, " -");
        return true;
    }
    PyObject *number = is_number(value) ? PyNumber_Index(value) : Py_NewRef(value);
    PyObject *shown = number != NULL ? PyObject_Str(number) : NULL;
    const char *text = shown != NULL ? PyUnicode_AsUTF8AndSize(shown, NULL) : NULL;
    if (text != NULL) {
        hr_text_add(answer, answer->length > 0 ? " " : "");
        hr_text_add(answer, text);
    }
    Py_XDECREF(shown);
    Py_XDECREF(number);
    return text != NULL;
}

/* A tuple or a list is the high and the low. */
static bool add_scores(PyObject *scores, hr_text *answer) {
    if (!PyTuple_Check(scores) && !PyList_Check(scores)) {
        return add_score(scores, answer);
    }
    bool done = true;
    for (Py_ssize_t i = 0; done && i < PySequence_Size(scores); i++) {
        PyObject *value = PySequence_GetItem(scores, i);
        done = value != NULL && add_score(value, answer);
        Py_XDECREF(value);
    }
    return done;
}

static bool ask_function(void *function, const hr_card *cards, size_t count, hr_text *answer) {
    PyObject *hand = PyErr_CheckSignals() == 0 ? PyList_New(0) : NULL;
    for (size_t i = 0; hand != NULL && i < count; i++) {
        append_new(&hand, PyLong_FromLong(cards[i]));
    }
    PyObject *scores = hand != NULL ? PyObject_CallFunctionObjArgs(function, hand, NULL) : NULL;
    const bool done = scores != NULL && add_scores(scores, answer);
    Py_XDECREF(scores);
    Py_XDECREF(hand);
    return done;
}

/* What the function raised, as a value; or None. */
static PyObject *take_exception(void) {
    PyObject *type = NULL;
    PyObject *value = NULL;
    PyObject *traceback = NULL;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    if (traceback != NULL) {
        PyException_SetTraceback(value, traceback);
    }
    Py_XDECREF(type);
    Py_XDECREF(traceback);
    return value != NULL ? value : Py_NewRef(Py_None);
}

static PyObject *check_function(const against_plan *plan, failure_log *log) {
    const against_result result = check_against(plan, log);
    const against_report findings = {plan, &result, log, "game=", NULL};
    const trouble_kind trouble = result.exchange.trouble;
    buffer text = {0};
    add_report(&text, &findings);
    if (trouble == TROUBLE_RUBBISH) {
        buffer_format(
            &text, "the function gave '%s', which is not %s, for %s\n", result.exchange.line.text,
            hr_count_sides(rules_in(plan->scoring)) > 1 ? "a pair (high, low)" : "one number",
            result.unanswered);
    }
    PyObject *report =
        text.failed || trouble == TROUBLE_SYSTEM
            ? PyErr_NoMemory()
            : Py_BuildValue("ss#KKsN", outcome_of(&findings), text.bytes, (Py_ssize_t)text.length,
                            (unsigned long long)result.exchange.answers,
                            (unsigned long long)count_failures(&findings), result.unanswered,
                            take_exception());
    buffer_free(&text);
    return report;
}

PyObject *core_verify(PyObject *module, PyObject *args) {
    (void)module;
    row_job job;
    PyObject *function = NULL;
    int exhaustive = 0;
    against_plan plan = {
        .callback = ask_function, .protocol = PROTOCOL_SCORES, .kernel = hr_fastest_kernel()};
    if (!PyArg_ParseTuple(args, "OO&O&O&p", &function, to_job, &job, to_uint64, &plan.deals,
                          to_uint64, &plan.seed, &exhaustive)) {
        return NULL;
    }
    row_shape shape;
    problem bad = {0};
    if (choose_row_shape(&job.format, &shape, &bad.fault) != HR_OK) {
        return raise_problem(&bad);
    }
    plan.context = function;
    plan.scoring = scoring_of(job.format.game, HR_SIDE_HIGH, shape.hand, shape.board);
    plan.exhaustive = exhaustive;
    if (plan.exhaustive && !can_list_every_hand(plan.scoring)) {
        return PyErr_Format(PyExc_ValueError,
                            "%s has too many hands for exhaustive=True; use a larger count instead",
                            hr_game_name(job.format.game));
    }
    failure_log *log = PyMem_Calloc(1, sizeof *log);
    PyObject *report = log != NULL ? check_function(&plan, log) : PyErr_NoMemory();
    PyMem_Free(log);
    return report;
}
