/* What the commands that read files share: their flags, and the reporting of a scan. */
#pragma once

#include "cli/support/arguments.h"
#include "rows/run/scan.h"

extern const flag on_error_flag;
extern const flag shard_flag;

/* From those of the flags above, and --threads, that the command has. */
scan_options chosen_scan_options(const arguments *args);

/* The files that a command is given, or else standard input. */
typedef struct {
    const char *const *at;
    size_t count;
} input_paths;
input_paths chosen_paths(const arguments *args);

/* An input as the user sees it. Its listener writes to the output and reports on stderr. */
typedef struct {
    const char *name;
    source source;
    scan_listener listener;
    failure why;
    bool is_argument; /* text from the command line, not a file */
    bool is_history;  /* which close_input then points out */
} user_input;

/* The name of an input in messages: its path, or "<stdin>". */
const char *input_name(const char *path);

/* Callbacks for a listener. The second shows the progress on a terminal. */
bool write_to_output(void *context, const char *bytes, size_t length);
bool tell_progress(void *context, uint64_t done, uint64_t total);

/* Opens a file, or "-". If it fails, close_input reports why. The struct must not move. */
bool open_input(user_input *input, const char *path);

/* Text from the command line, under the name of its flag. */
void open_text_input(user_input *input, const char *name, const char *text);

/* Reports the input's failure, if it has one, and returns the exit status. */
int close_input(user_input *input);

/* Says how many invalid lines or hands were marked or skipped. `unit` is "line" or "hand". */
void report_invalid(uint64_t count, const char *unit, bool are_marked);

/* Ends a run: says how many lines were marked or skipped, keeps the -o file regardless,
 * and returns the exit status. */
int report_totals(const row_totals *totals, on_error policy);
