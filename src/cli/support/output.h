/* Standard output, or the file that -o puts in its place. Commands print to stdout either way. */
#pragma once

#include "rows/write/record.h"

/* Sends stdout to a temporary file that finish_output renames to `path`. A NULL path or "-" leaves
 * stdout alone. Refuses an output that is one of the inputs, where "-" is standard input. */
void open_output(const char *path, const char *const *inputs, size_t input_count);

/* Writes at once, bypassing stdout's buffer. These two exit on failure. */
void write_output(const void *bytes, size_t length);
void rewrite_output(uint64_t offset, const void *bytes, size_t length);

/* Writes the buffer and frees it, which leaves it empty and reusable. Exits if it ran out of
 * memory. */
void write_buffer(buffer *text);

/* A field for a number that is already formatted. NULL is a missing number, as in put_text. */
static inline void put_digits(record *to, const char *name, const char *digits) {
    if (digits == NULL) {
        put_text(to, name, NULL);
    } else if (start_field(to, name)) {
        buffer_add(to->out, digits);
    }
}

/* Ends the record, and does the same with its buffer. */
void print_record(record *finished);

/* Where the next write lands, or -1 if the output cannot be rewritten. */
int64_t output_position(void);

/* Keeps the -o file although the status will not be STATUS_DONE. */
void keep_output(void);

/* Flushes, then puts the -o file in place if the run is done or it is to be kept. Returns the
 * status, or exits if the output could not be written. */
int finish_output(int status);
