#include "rows/read/cell_columns.h"

void find_cell_columns(const reader *self, const chunk *rest, buffer *ignored, indexed_text *text,
                       batch *rows, cell_column *found) {
    const read_plan *plan = text->plan = self->plan;
    const hr_cell_index *index = &text->index;
    const size_t length = rest->length < HR_INDEX_BYTES ? rest->length : HR_INDEX_BYTES;
    self->decoder->cells->index(rest->text, length, plan->delimiter, &text->index);
    enum { BLOCK = 32 }; /* kernels rank any remainder one row at a time */
    rows->count = index->lines > 4 * BLOCK && length < rest->length ? index->lines / BLOCK * BLOCK
                                                                    : index->lines;
    rows->has_places = true;
    rows->may_have_inner_breaks = index->may_have_inner_breaks;
    rows->starts[0] = 0;
    text->length = rest->length;
    text->ignored = reports_ignored(plan) ? ignored : NULL;
    /* Columns listed here are temporary. The slow path lists them again, in row order. */
    const size_t listed = ignored->length;
    if (rows->count > 0 && plan->delimiter == HR_JSON) {
        find_json_columns(text, rows, found);
    } else if (rows->count > 0) {
        find_csv_columns(text, rows, found);
    }
    ignored->length = listed;
    rows->bytes = rows->starts[rows->count];
}
