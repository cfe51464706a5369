#include "rows/write/spelled_values.h"

#include <string.h>

_Static_assert(UNSPELLED_SLOT <= UINT16_MAX, "a slot's number has 16 bits");

record continue_record(char delimiter, bool has_field, buffer *out) {
    const bool is_json = delimiter == HR_JSON;
    return (record){.out = out,
                    .format = is_json ? FORMAT_JSONL : FORMAT_CSV,
                    .delimiter = is_json ? ',' : delimiter,
                    .has_field = has_field};
}

/* Keeps what the record writer has put, which is a value with no name. */
static void keep_value(record *from, spelled_values *values, size_t slot) {
    char *entry = values->entries + slot * SLOT_BYTES;
    buffer *text = from->out;
    text->failed |= text->length >= (slot < CATEGORY_SLOTS ? SLOT_BYTES : WORDS_BYTES);
    if (!text->failed) {
        entry[0] = (char)text->length;
        memcpy(entry + 1, text->bytes, text->length);
    }
    text->length = 0;
    from->has_field = from->format == FORMAT_CSV;
}

bool spell_values(spelled_values *values, char delimiter) {
    buffer scratch = {0};
    record to = continue_record(delimiter, delimiter != HR_JSON, &scratch);
    put_text(&to, NULL, NULL);
    keep_value(&to, values, 0);
    for (size_t rank = 1; rank <= HR_MOST_RANKS; rank++) {
        put_number(&to, NULL, rank);
        keep_value(&to, values, rank);
    }
    for (size_t i = 0; i < HR_CATEGORY_COUNT; i++) {
        put_text(&to, NULL, i != HR_CATEGORY_INVALID ? hr_category_name((hr_category)i) : NULL);
        keep_value(&to, values, CATEGORY_SLOTS + i * WORDS_SLOTS);
    }
    for (size_t seats = 0; seats < 1U << SPELLED_SEATS; seats++) {
        put_seat_list(&to, NULL, seats);
        keep_value(&to, values, SEATS_SLOTS + seats * WORDS_SLOTS);
    }
    values->entries[(size_t)UNSPELLED_SLOT * SLOT_BYTES] = (char)NOT_SPELLED;
    const bool had_room = !scratch.failed;
    buffer_free(&scratch);
    return had_room;
}

const uint16_t *list_slots(const added_column *which, const scored_rows *part,
                           const uint64_t *winners, uint16_t *restrict room) {
    const size_t count = part->to - part->from;
    const hr_rank *ranks =
        (which->kind == ADD_LOW_RANK ? part->scores->low : part->scores->high)[which->seat] +
        part->from;
    const hr_class *classes = hr_orders[hr_games[part->game].order].classes;
    switch (which->kind) {
    case ADD_RANK:
        return ranks;
    case ADD_LOW_RANK:
        for (size_t i = 0; i < count; i++) {
            room[i] = ranks[i] != HR_NO_LOW ? ranks[i] : 0;
        }
        return room;
    case ADD_CATEGORY:
        for (size_t i = 0; i < count; i++) {
            room[i] = (uint16_t)(CATEGORY_SLOTS + classes[ranks[i]].category * WORDS_SLOTS);
        }
        return room;
    case ADD_WINNERS:
    case ADD_LOW_WINNERS:
        for (size_t i = 0; i < count; i++) {
            const int32_t seats = (int32_t)winners[i];
            room[i] = (uint16_t)(seats < 1 << SPELLED_SEATS ? SEATS_SLOTS + seats * WORDS_SLOTS
                                                            : UNSPELLED_SLOT);
        }
        return room;
    default:
        for (size_t i = 0; i < count; i++) {
            room[i] = which->kind == ADD_ERROR ? 0 : UNSPELLED_SLOT;
        }
        return room;
    }
}
