/* Reads hand histories on several threads, and gives their rows, a summary, an audit or a picture.
 * It knows no command line: inputs may be bytes in memory, and all output goes to a listener. */
#pragma once

#include "rows/history/inputs.h"
#include "rows/history/table.h"
#include "rows/run/scan.h"

typedef enum {
    HISTORY_ROWS,
    HISTORY_SUMMARY,
    HISTORY_AUDIT,  /* writes nothing, but tells of each wrong hand */
    HISTORY_PICTURE /* needs a player */
} history_product;

typedef struct {
    history_product product;
    table_style style;
    const hr_rules *game; /* keep only these; NULL for all */
    const char *player;
    unsigned threads;
    on_error on_error;  /* at a bad hand or file. A hand that is cut off never stops the run */
    size_t chunk_bytes; /* 0 for the default; results never depend on it */
} history_options;

typedef enum {
    NOTICE_BAD, /* a hand or a file, marked or skipped; the first MAX_FAULTS_TOLD an input */
    NOTICE_PASSED_OVER, /* a file in a folder that is no history */
    NOTICE_WRONG        /* in an audit */
} notice_kind;

typedef struct {
    notice_kind kind;
    const char *input; /* its name */
    located_fault what;
    char hand_id[sizeof(hr_quoted)]; /* escaped */
} history_notice;

/* As with scan_listener, calls come one at a time and in order, each may be NULL, and false ends
 * the run with FAILURE_CANCELLED. */
typedef struct {
    void *context;
    bool (*write)(void *context, const char *bytes, size_t length);
    void (*notice)(void *context, const history_notice *notice);
    bool (*progress)(void *context, uint64_t bytes_done, uint64_t total_or_zero);
} history_listener;

typedef struct {
    uint64_t audits[AUDIT_KINDS]; /* the hands that were read and kept */
    uint64_t filtered;            /* and those of other games or players */
    uint64_t bad_hands, bad_files, cancelled;
    /* In a summary or a picture: */
    uint64_t repeats;
    uint64_t paid_by_rules;  /* hands without winnings, for which `due` stands in */
    uint64_t without_result; /* those that have neither, and are left out */
} history_totals;

typedef struct {
    history_totals totals;
    bool is_done;
    failure why;              /* FAILURE_NONE unless it ended early */
    const char *failed_input; /* its name, or NULL if the failure is no input's */
} history_status;

typedef struct history_run history_run;

/* NULL if there is no memory. The inputs and the player's name must outlast the run. */
history_run *open_history(const history_inputs *inputs, const history_options *options,
                          const history_listener *listener);

/* Goes on for about so many bytes of text; UINT64_MAX reads to the end. */
const history_status *read_history(history_run *run, uint64_t bytes);

void close_history(history_run *run);

history_columns columns_of_product(history_product product);

/* Adds a note, one to a line, for each total that the user should know of, except bad hands and
 * files. */
void add_history_notes(const history_options *options, const history_totals *totals, buffer *notes);
