/* The values that annotated rows get most often, with their text ready to be copied. */
#pragma once

#include "rows/write/annotation.h"

/* An entry is a byte for the length, and then the text as the record writer gave it, which in CSV
 * starts with the delimiter. A number takes one slot, and words take several. */
enum {
    SLOT_BYTES = 8,
    WORDS_SLOTS = 4,
    WORDS_BYTES = WORDS_SLOTS * SLOT_BYTES,
    SPELLED_SEATS = 9,      /* every set of winners among so many has an entry */
    NOT_SPELLED = UINT8_MAX /* the length in the entry that stands for all other values */
};

/* The first slot of each kind of entry. A rank is its own slot, and 0 is empty. */
enum {
    CATEGORY_SLOTS = HR_MOST_RANKS + 1,
    SEATS_SLOTS = CATEGORY_SLOTS + HR_CATEGORY_COUNT * WORDS_SLOTS,
    UNSPELLED_SLOT = SEATS_SLOTS + (WORDS_SLOTS << SPELLED_SEATS)
};

typedef struct {
    char entries[(UNSPELLED_SLOT + WORDS_SLOTS) * SLOT_BYTES];
} spelled_values;

static inline const char *entry_at(const spelled_values *values, size_t slot) {
    return values->entries + slot * SLOT_BYTES;
}

/* Goes on with a table's row. */
record continue_record(char delimiter, bool has_field, buffer *out);

/* False if there is no memory. */
bool spell_values(spelled_values *values, char delimiter);

/* The slot of a column's value for each row of the part, from its first: in `room`, or in the
 * part's scores. `winners` has a mask of seats for each row, on the column's side. */
const uint16_t *list_slots(const added_column *which, const scored_rows *part,
                           const uint64_t *winners, uint16_t *restrict room);
