/* The one writer of CSV and JSON. A command lists its fields once, as calls to put_*, and that list
 * gives a JSON object, a CSV row, the CSV header, or values between tabs. Text is always escaped.
 */
#pragma once

#include "rows/source/buffer.h"

typedef enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSONL, FORMAT_RAW } output_format;

typedef struct {
    buffer *out;
    output_format format;
    char delimiter;
    bool names_only; /* a CSV header */
    bool has_field;  /* so the next one needs a delimiter */
} record;

record start_record(buffer *out, output_format format);
record start_csv_header(buffer *out);
void end_record(record *to);

/* The name is NULL inside a list. A NULL text and a NaN are null in JSON, empty in CSV and "-" in
 * text. In CSV, text that a spreadsheet would run as a formula gets an apostrophe before it. */
void put_text(record *to, const char *name, const char *text);
void put_number(record *to, const char *name, uint64_t number);
void put_truth(record *to, const char *name, bool truth);
void put_real(record *to, const char *name, double number, int significant_digits);
/* With 1 to 9 decimals. */
void put_fixed(record *to, const char *name, double number, int decimals);

/* What comes before a value, for a writer that has the value's text ready. False in a header. */
bool start_field(record *to, const char *name);

/* Only JSON nests. In the other formats the fields within stand beside those without. */
void open_object(record *to, const char *name);
void close_object(record *to);
void open_list(record *to, const char *name);
void close_list(record *to);

bool starts_a_formula(const char *text);
