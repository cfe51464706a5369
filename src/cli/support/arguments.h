/* Commands and their flags as data: one table gives both the parser and the help. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;  /* "--threads" */
    const char *value; /* "N", or choices as "stop|mark|skip"; NULL for a switch */
    const char *help;  /* lines of up to 70 characters */
} flag;

enum { MAX_FLAGS = 28, MAX_REPEATABLE = 3, MAX_REPEATS = 64 };

typedef struct arguments arguments;

typedef struct {
    const char *name;
    const char *summary;  /* one line, for the list of commands */
    const char *operands; /* "[FILE...]"; NULL if it takes none */
    const char *about;    /* the help above the flags */
    const char *examples; /* the help below them */
    const flag *flags[MAX_FLAGS];
    const flag *repeatable[MAX_REPEATABLE]; /* those of them that may be given again */
    int (*run)(const arguments *args);      /* returns the exit status */
} command;

typedef struct {
    size_t count;
    const char *at[MAX_REPEATS];
} flag_values;

struct arguments {
    const command *command;
    const char *values[MAX_FLAGS];       /* indexed like command->flags; NULL if not given */
    flag_values repeats[MAX_REPEATABLE]; /* indexed like command->repeatable */
    const char *const *operands;
    size_t operand_count;
    bool asks_for_help; /* and then nothing else is set */
};

/* Takes "--flag VALUE" and "--flag=VALUE" anywhere before "--". Flags
 * cannot be abbreviated, since a later flag could then break a script. Moves the operands to the
 * front of `words`. This call and those below exit with STATUS_USAGE on a mistake. */
arguments parse_arguments(const command *of, int count, const char **words);

bool has_flag(const command *of, const flag *which);
bool flag_given(const arguments *args, const flag *which);
/* NULL if not given. */
const char *flag_text(const arguments *args, const flag *which);
/* Every value of a repeatable flag. */
const flag_values *flag_texts(const arguments *args, const flag *which);
uint64_t flag_number(const arguments *args, const flag *which, uint64_t least, uint64_t most,
                     uint64_t otherwise);
/* The index of the value among the flag's choices; the first is the default. */
unsigned flag_choice(const arguments *args, const flag *which);
void refuse_together(const arguments *args, const flag *one, const flag *other);

/* Fails if any of these flags is given. The message is its name and then `reason`. */
void refuse_flags(const arguments *args, const flag *const *flags, size_t count,
                  const char *reason);
