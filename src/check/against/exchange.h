/* Asking another program questions, a line each, and reading a line of answer to each. Reading and
 * writing never wait for each other, so it may answer at once or only after the last. */
#pragma once

#include "lib/core/text.h"

enum { LONGEST_QUESTION = 1024 };

typedef struct {
    const char *command; /* for the system's shell */
    uint64_t questions;
    double timeout; /* seconds in which it must read or answer something */
    void *context;
    /* Writes the next question without its line end, and returns its length. */
    size_t (*ask)(void *context, char line[LONGEST_QUESTION]);
    /* Takes the next answer, without its line end. False if the line is no answer. */
    bool (*take)(void *context, const char *line, size_t length);
} exchange;

typedef enum {
    TROUBLE_NONE,
    TROUBLE_SYSTEM,    /* a system call of ours failed; `code` is an errno value */
    TROUBLE_CRASH,     /* `code` is the signal or exception */
    TROUBLE_STATUS,    /* `code` is the exit status */
    TROUBLE_TIMEOUT,   /* it stopped responding, perhaps after its last answer */
    TROUBLE_TOO_FEW,   /* it exited with status 0 */
    TROUBLE_TOO_MANY,  /* `line` is the first extra one */
    TROUBLE_RUBBISH,   /* `line` is not a valid answer */
    TROUBLE_STOPPED,   /* a callback asked to stop */
    TROUBLE_NOT_LOADED /* there is no such library, or no such function in it */
} trouble_kind;

typedef struct {
    uint64_t answers;
    trouble_kind trouble;
    int code;
    hr_quoted line;
} exchange_result;

/* Returns only when the program and all that it started are gone. */
exchange_result run_exchange(const exchange *plan);

/* Once the child has ended, notes any trouble but for the number of answers. */
void note_ending(exchange_result *result);
