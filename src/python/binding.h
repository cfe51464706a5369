/* The extension handrank._core. It converts arguments and calls the library; the package beside
 * it has the public signatures and knows about NumPy. */
#pragma once

/* Set here too, for tools that read these files without the build's flags. */
#ifndef Py_LIMITED_API
#define Py_LIMITED_API 0x030B0000
#endif
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "rows/detect/survey.h"
#include "rows/read/arrow_reader.h"

#include <handrank/handrank.h>

/* A fault in an object. Start it with a column of 0, which only text gives a value. */
typedef struct {
    hr_fault fault;
    size_t column;
} problem;

/* Sets the column from the fault's offset, and returns its status. */
hr_status found_in_text(problem *what, const char *text);

/* The message, with its hint as a keyword. */
PyObject *problem_to_text(const problem *what);
PyObject *file_fault_to_text(const located_fault *what);

/* These raise the exception that suits, unless one is set, and return NULL. */
PyObject *raise_problem(const problem *what);
PyObject *raise_error(const hr_error *error);

/* For arrays whose sizes disagree, which only a bug in the package can cause. Returns NULL. */
PyObject *raise_size_mismatch(void);

/* Converters for "O&". The second takes no value that would wrap, as "K" does. */
int to_game(PyObject *name, void *game);
int to_uint64(PyObject *number, void *value);

/* Appends `item` and gives up the reference. If it is NULL, or on failure, the list becomes NULL.
 */
void append_new(PyObject **list, PyObject *item);

/* Raises the OSError of this errno value. Takes over the reference to the path. */
void raise_os_error(int cause, PyObject *path);

/* An int or a NumPy integer, but no bool and no array. */
bool is_number(PyObject *object);

/* A str or a bytes, and its UTF-8, which lasts as long as the object. */
bool is_text(PyObject *object);
hr_status text_of(PyObject *string, const char **text, size_t *length, problem *bad);

/* Cards as "AsKd". */
PyObject *cards_to_text(hr_game game, const hr_card *cards, size_t count);

/* Appends the cards of text, of a card number, or of a sequence of either, at `cards[*count]`.
 * Bad data is a status other than HR_OK; if PyErr_Occurred too, that exception is the cause. */
hr_status append_cards(hr_game game, PyObject *object, hr_card *cards, size_t capacity,
                       size_t *count, problem *bad);

/* The same without sequences. */
hr_status append_card_item(hr_game game, PyObject *item, hr_card *cards, size_t capacity,
                           size_t *count, problem *bad);

/* Job in _options.py. The format points into this struct, and into the tuple's strings. */
enum { MOST_NA_TEXTS = 64 };
typedef struct {
    row_format format;
    hr_side side;
    const char *na_texts[MOST_NA_TEXTS];
} row_job;

/* A converter for "O&". Refuses a job that its game cannot do. */
int to_job(PyObject *tuple, void *address);

/* Reads and checks a line of text or a sequence of cards; with `in_parts`, a sequence of the hands
 * and then any board. Fills in the row's cards and shape. */
hr_status read_row(const row_format *format, PyObject *object, bool in_parts, row *dealt,
                   problem *bad);

/* A result is a rank, or a verdict of two hands. */
size_t result_bytes(const row_job *job);
void mark_invalid(const row_job *job, void *results, size_t rows);

/* A capsule of `size` zeroed bytes, which its destructor frees with PyMem_Free. */
PyObject *new_capsule(size_t size, const char *name, PyCapsule_Destructor destroy);

/* Reads a Slice of _columns.py, which must have so many rows. */
bool read_slice(PyObject *tuple, size_t rows, column_slice *slice);

/* A survey's facts, as one bytes object. */
PyObject *facts_to_bytes(const survey *found);

/* The module's functions; _core.pyi has their signatures. */
PyObject *core_rank(PyObject *module, PyObject *const *args, Py_ssize_t count, PyObject *names);
PyObject *core_check_job(PyObject *module, PyObject *tuple);
PyObject *core_score_array(PyObject *module, PyObject *args);
PyObject *core_score_objects(PyObject *module, PyObject *args);
PyObject *core_best_cards(PyObject *module, PyObject *args);
PyObject *core_parse_cards(PyObject *module, PyObject *args);
PyObject *core_format_cards(PyObject *module, PyObject *args);
PyObject *core_deal_width(PyObject *module, PyObject *tuple);
PyObject *core_deal(PyObject *module, PyObject *args);
PyObject *core_describe_all(PyObject *module, PyObject *name);
PyObject *core_explain(PyObject *module, PyObject *args);
PyObject *core_showdown(PyObject *module, PyObject *args);
PyObject *core_pay_pots(PyObject *module, PyObject *args);
PyObject *core_equity(PyObject *module, PyObject *args);
PyObject *core_equity_matrix(PyObject *module, PyObject *args);
PyObject *core_parse_range(PyObject *module, PyObject *args);
PyObject *core_range_labels(PyObject *module, PyObject *args);
PyObject *core_notes_on_player(PyObject *module, PyObject *args);
PyObject *core_read_range_file(PyObject *module, PyObject *path);
PyObject *core_score_file(PyObject *module, PyObject *args);
PyObject *core_open_history(PyObject *module, PyObject *args);
PyObject *core_read_history(PyObject *module, PyObject *args);
PyObject *core_history_stream(PyObject *module, PyObject *args);
PyObject *core_pull_stream(PyObject *module, PyObject *args);
PyObject *core_column_names(PyObject *module, PyObject *capsule);
PyObject *core_chunk_of_arrow(PyObject *module, PyObject *args);
PyObject *core_chunk_of_buffers(PyObject *module, PyObject *args);
PyObject *core_lay_out_objects(PyObject *module, PyObject *args);
PyObject *core_cell_at(PyObject *module, PyObject *tuple);
PyObject *core_set_pad(PyObject *module, PyObject *args);
PyObject *core_role_of(PyObject *module, PyObject *args);
PyObject *core_deck_end(PyObject *module, PyObject *name);
PyObject *core_takes_board(PyObject *module, PyObject *name);
PyObject *core_open_table(PyObject *module, PyObject *args);
PyObject *core_tally(PyObject *module, PyObject *args);
PyObject *core_find_first_row(PyObject *module, PyObject *args);
PyObject *core_add_columns(PyObject *module, PyObject *args);
PyObject *core_list_words(PyObject *module, PyObject *args);
PyObject *core_list_facts(PyObject *module, PyObject *args);
PyObject *core_score_columns(PyObject *module, PyObject *args);
PyObject *core_annotate(PyObject *module, PyObject *args);
PyObject *core_verify(PyObject *module, PyObject *args);
PyObject *core_winners(PyObject *module, PyObject *args);
PyObject *core_equities(PyObject *module, PyObject *args);
PyObject *core_holdings(PyObject *module, PyObject *args);
PyObject *core_holding_equities(PyObject *module, PyObject *args);
PyObject *core_holding_strengths(PyObject *module, PyObject *args);
PyObject *core_create_board(PyObject *module, PyObject *args);
PyObject *core_board_values(PyObject *module, PyObject *args);
PyObject *core_index(PyObject *module, PyObject *args);
PyObject *core_unindex(PyObject *module, PyObject *args);
PyObject *core_index_count(PyObject *module, PyObject *size);
PyObject *core_canonical_boards(PyObject *module, PyObject *number);
