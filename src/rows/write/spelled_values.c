#include "rows/write/spelled_values.h"

#include "lib/showdown/seats.h"

/* A number is its own slot, and 0 is empty. */
enum { UNSPELLED_SLOT = HR_MOST_RANKS + 1, MOST_SPELLED = 512, MOST_WORDS_SPELLED = 256 };

record continue_record(char delimiter, bool has_field, buffer *out) {
    const bool is_json = delimiter == HR_JSON;
    return (record){.out = out,
                    .format = is_json ? FORMAT_JSONL : FORMAT_CSV,
                    .delimiter = is_json ? ',' : delimiter,
                    .has_field = has_field};
}

/* As "1 3". */
static void spell_seats(uint64_t seats, hr_text *text) {
    for (uint64_t rest = seats; rest != 0; rest = hr_later_seats(rest)) {
        const size_t seat = hr_first_seat(rest) + 1;
        const char spelled[] = {' ', (char)('0' + seat / 10), (char)('0' + seat % 10)};
        hr_text_add_bytes(text, spelled, rest != seats);
        hr_text_add_bytes(text, spelled + (seat < 10 ? 2 : 1), seat < 10 ? 1 : 2);
    }
}

void put_value(record *to, const char *name, hr_game game, const column_kind *kind,
               const void *value) {
    char bytes[HR_TEXT_SIZE];
    hr_text text = hr_text_in(bytes, sizeof bytes);
    const uint16_t number = kind->type <= COLUMN_WORD ? *(const uint16_t *)value : 0;
    if (kind->type == COLUMN_FRACTION) {
        put_fixed(to, name, *(const double *)value, 6);
        return;
    }
    if (kind->type == COLUMN_NUMBER && number != 0) {
        put_number(to, name, number);
        return;
    }
    if (kind->type == COLUMN_INDEX && *(const uint32_t *)value != 0) {
        put_number(to, name, *(const uint32_t *)value - 1);
        return;
    }
    if (kind->type == COLUMN_WORD && number != 0) {
        kind->word(game, number, bytes);
    } else if (kind->type == COLUMN_SEATS) {
        spell_seats(*(const uint32_t *)value, &text);
    } else if (kind->type == COLUMN_CARDS) {
        hr_text_add_bytes(&text, value, strnlen(value, CARDS_BYTES));
    }
    put_text(to, name, bytes[0] != '\0' ? bytes : NULL);
}

/* Appends an entry of so many bytes for each value from 0 up to `count`. */
static void add_entries(buffer *entries, char delimiter, hr_game game, const column_kind *kind,
                        uint32_t count, size_t size) {
    for (uint32_t value = 0; value < count && buffer_reserve(entries, HR_TEXT_SIZE); value++) {
        const size_t start = entries->length++;
        const uint16_t narrow = (uint16_t)value;
        record to = continue_record(delimiter, delimiter != HR_JSON, entries);
        put_value(&to, NULL, game, kind,
                  kind->type == COLUMN_SEATS ? (const void *)&value : &narrow);
        const size_t length = entries->length - start - 1;
        entries->bytes[start] = (char)(length < size ? length : NOT_SPELLED);
        entries->length = start + size;
    }
}

/* Appends the entries from 1 to the last rank. Each is made by incrementing the previous one's
 * digits. */
static void add_numbers(buffer *entries, char delimiter) {
    const size_t first_digit = delimiter == HR_JSON ? 1 : 2;
    char entry[SLOT_BYTES] = {(char)first_digit, delimiter};
    entry[first_digit] = '0';
    char *to = buffer_reserve(entries, (size_t)HR_MOST_RANKS * SLOT_BYTES);
    for (size_t number = 1; to != NULL && number <= HR_MOST_RANKS; number++, to += SLOT_BYTES) {
        size_t at = (size_t)entry[0];
        for (; at >= first_digit && entry[at] == '9'; at--) {
            entry[at] = '0';
        }
        if (at < first_digit) {
            entry[(size_t)++entry[0]] = '0';
            at = first_digit;
        }
        entry[at]++;
        memcpy(to, entry, SLOT_BYTES);
        entries->length += SLOT_BYTES;
    }
}

bool spell_values(spelled_values *values, const added_columns *added, char delimiter) {
    buffer *entries = &values->entries;
    const hr_game game = added->context.game;
    const column_kind number = {.type = COLUMN_NUMBER};
    add_entries(entries, delimiter, game, &number, 1, SLOT_BYTES);
    add_numbers(entries, delimiter);
    buffer_add_bytes(entries, (const uint8_t[WORDS_BYTES]){NOT_SPELLED}, WORDS_BYTES);
    for (size_t i = 0; i < added->kinds.count; i++) {
        const column_kind *kind = added->kinds.at[i];
        uint16_t count = kind->type == COLUMN_SEATS ? MOST_SPELLED : 0;
        char text[HR_TEXT_SIZE];
        if (kind->type == COLUMN_WORD && !kind->word(game, MOST_WORDS_SPELLED, text)) {
            while (kind->word(game, ++count, text)) {
            }
        }
        values->kinds[kind - column_kinds].first_slot = (uint16_t)(entries->length / SLOT_BYTES);
        values->kinds[kind - column_kinds].count = count;
        add_entries(entries, delimiter, game, kind, count, WORDS_BYTES);
    }
    return buffer_reserve(entries, WORDS_BYTES) != NULL; /* as entries are copied in whole steps */
}

const uint16_t *list_slots(const spelled_values *values, const added_column *column,
                           const scored_rows *part, uint16_t *restrict room) {
    const size_t rows = part->to - part->from;
    const uint16_t *numbers = value_in(part->results, column, part->from);
    const uint32_t *seats = value_in(part->results, column, part->from);
    const uint16_t first = values->kinds[column->kind - column_kinds].first_slot;
    const column_type type = column->kind->type;
    if (type == COLUMN_NUMBER) {
        return numbers;
    }
    if (type == COLUMN_SEATS) {
        for (size_t i = 0; i < rows; i++) {
            const int32_t mask = (int32_t)seats[i];
            room[i] = (uint16_t)(mask < MOST_SPELLED ? first + mask * WORDS_SLOTS : UNSPELLED_SLOT);
        }
    } else if (values->kinds[column->kind - column_kinds].count > 0) {
        for (size_t i = 0; i < rows; i++) {
            room[i] = (uint16_t)(first + numbers[i] * WORDS_SLOTS);
        }
    } else {
        for (size_t i = 0; i < rows; i++) {
            room[i] = type == COLUMN_MESSAGE ? 0 : UNSPELLED_SLOT;
        }
    }
    return room;
}
