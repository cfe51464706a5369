/* Error messages, with hints that name Python's keywords. */
#include "python/binding.h"

/* `for_memory` is NULL if the advice is the same as for files, and "" if it does not apply.
 */
static const struct {
    const char *for_files, *for_memory;
} hints[HR_HINT_COUNT] = {
    [HR_HINT_EXTRA_COLUMN] = {"; to leave out an extra column, use columns=", ""},
    [HR_HINT_EMPTY_COLUMN] = {" was chosen with columns=, but is empty or missing", NULL},
    [HR_HINT_CHOOSE_COLUMNS] = {"; choose one with columns=", ""},
    [HR_HINT_CHOOSE_HANDS] = {"; choose the columns with hands= and board=", NULL},
    [HR_HINT_NAME_HAND] = {"; name the hand, as in hands={'NAME': COLUMNS}", NULL},
    [HR_HINT_DELIMITER] = {"; choose one with delimiter=", ""},
    [HR_HINT_SKIP_HEADER] = {"; to skip a header, use header=", ""},
    [HR_HINT_SKIP_TITLES] = {"; to skip lines above the data, use header=N", ""},
    [HR_HINT_HEADER_OR_HAND] =
        {"; use header=N to skip the first N lines, or header=0 if it is a hand", ""},
    [HR_HINT_INPUT_NUMBERS] =
        {"; use input='ids' for card numbers, or input='uci' for (suit, face) pairs", ""},
    [HR_HINT_INPUT_TEXT] = {"; to read cards, use input='text'", ""},
    [HR_HINT_CHECK_SIZES] = {"; check hand_size and board_size", NULL},
    [HR_HINT_SHORT_BOARD] =
        {"; for a board of three or four cards, use board_size or put '|' before it", NULL},
    [HR_HINT_MIXED] = {"; if lines may differ, use mixed=True", NULL},
    [HR_HINT_ONE_DECK] = {", which one_deck=True forbids", NULL},
    [HR_HINT_RANK] = {"; for one hand per line, use rank_file",
                      "; for one hand per row, use handrank.rank"},
    [HR_HINT_COMPARE] = {"; for two hands per line, use compare_file",
                         "; for two hands per row, use handrank.compare"},
    [HR_HINT_BOARD_GAME] = {"; for a hand and a board, use game='holdem' or 'omaha'", NULL},
    [HR_HINT_OMAHA] = {"; try game='omaha'", NULL},
    [HR_HINT_ADD_BOARD] = {"; give the board with board=", NULL},
    [HR_HINT_TEXT_ONLY] =
        {", but input='uci', header=, delimiter= and column names apply only to text files", NULL},
    [HR_HINT_UNDIVIDED] = {"; decompress it first, or leave out shard=", NULL},
    [HR_HINT_WHOLE_INPUT] = {"; shard= needs a regular file", NULL},
    [HR_HINT_BACKSLASH_QUOTES] = {ESCAPED_QUOTES_ADVICE, NULL},
    [HR_HINT_OBJECTS] =
        {"; to select a value inside an object, use a dotted path such as hero.cards", NULL},
    [HR_HINT_STARTING_HAND] =
        {"; a starting hand such as AKs works only with add='equity' and no other column", NULL},
    [HR_HINT_PLACEHOLDER] = {"; if it stands for an empty cell, name it in na=", NULL},
};

static PyObject *word_fault(const hr_fault *fault, const char *advice, size_t column) {
    char words[512];
    hr_text text = hr_text_in(words, sizeof words);
    hr_text_add_fault(&text, fault);
    hr_text_add(&text, advice != NULL ? advice : "");
    if (column > 0) {
        hr_text_format(&text, " (column %zu)", column);
    }
    return PyUnicode_FromFormat("%s", words);
}

PyObject *file_fault_to_text(const located_fault *what) {
    PyObject *text = word_fault(&what->fault, hints[what->fault.hint].for_files, 0);
    if (text == NULL || what->fault.hint != HR_HINT_SKIP_HEADER) {
        return text;
    }
    PyObject *with_count = PyUnicode_FromFormat("%U%llu", text, (unsigned long long)what->line);
    Py_DECREF(text);
    return with_count;
}

PyObject *problem_to_text(const problem *what) {
    const hr_hint hint = what->fault.hint;
    return word_fault(&what->fault,
                      hints[hint].for_memory != NULL ? hints[hint].for_memory
                                                     : hints[hint].for_files,
                      what->column);
}

hr_status found_in_text(problem *what, const char *text) {
    what->column = hr_count_characters(text, what->fault.offset) + 1;
    return what->fault.status;
}

PyObject *raise_problem(const problem *what) {
    PyObject *text = PyErr_Occurred() ? NULL : problem_to_text(what);
    if (text != NULL) {
        const bool no_memory = what->fault.status == HR_ERROR_RESOURCES;
        PyErr_SetObject(no_memory ? PyExc_MemoryError : PyExc_ValueError, text);
        Py_DECREF(text);
    }
    return NULL;
}

PyObject *raise_error(const hr_error *error) {
    return raise_problem(&(problem){hr_fault_of_error(error, "", 0), error->column});
}

PyObject *raise_size_mismatch(void) {
    return PyErr_Format(PyExc_ValueError, "internal error: the sizes of the buffers do not match");
}
