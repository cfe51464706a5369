/* Each result as named fields. One list of them gives JSON, CSV, its header, and explained text,
 * and is the slow twin of plain text. */
#ifndef HANDRANK_ROWS_WRITE_RESULT_FIELDS_H
#define HANDRANK_ROWS_WRITE_RESULT_FIELDS_H

#include "rows/write/results.h"

void write_result_records(const result_style *style, const scored_rows *part, buffer *out);

/* With a record that takes only names, this is the CSV header. */
void put_invalid_result(record to, const result_style *style, uint64_t line_number);

#endif
