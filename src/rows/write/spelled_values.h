/* The values of added columns as text. Those that rows get most often are kept ready to be copied.
 */
#pragma once

#include "rows/write/writer.h"

/* Goes on with a table's row. */
record continue_record(char delimiter, bool has_field, buffer *out);

void put_value(record *to, const char *name, hr_game game, const column_kind *kind,
               const void *value);

/* An entry is a byte for the length, and then the text as put_value gave it, which in CSV starts
 * with the delimiter. A number takes one slot, and words take several. */
enum {
    SLOT_BYTES = 8,
    WORDS_SLOTS = 4,
    WORDS_BYTES = WORDS_SLOTS * SLOT_BYTES,
    NOT_SPELLED = UINT8_MAX /* the length in the entry that stands for all other values */
};

/* Start from zeros. */
typedef struct {
    buffer entries;
    struct {
        uint16_t first_slot, count;
    } kinds[MAX_COLUMN_KINDS]; /* as column_kinds */
} spelled_values;

static inline const char *entry_at(const spelled_values *values, size_t slot) {
    return values->entries.bytes + slot * SLOT_BYTES;
}

/* False if there is no memory. */
bool spell_values(spelled_values *values, const added_columns *added, char delimiter);

/* The slot of a column's value for each row of the part, from its first: in `room`, or in the
 * part's results. */
const uint16_t *list_slots(const spelled_values *values, const added_column *column,
                           const scored_rows *part, uint16_t *restrict room);
