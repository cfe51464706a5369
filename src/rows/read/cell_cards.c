#include "rows/read/cell_cards.h"

#include <string.h>

static cell cell_at(const cell_column *places, size_t i) {
    return (cell){places->starts[i], places->ends[i]};
}

/* The user's own placeholders may read as cards, as "0" does among numbers. */
static void clear_placeholders(const cell_source *from, cell_column *places, uint8_t *is_unread) {
    for (size_t i = 0; i < from->cells.count; i++) {
        const char *text = from->cells.text + places->starts[i];
        const size_t length = (size_t)(places->ends[i] - places->starts[i]);
        if (from->cells.has_escapes && memchr(text, '\\', length) != NULL) {
            is_unread[i] = true;
        } else if (is_placeholder(from->placeholders, text, length)) {
            places->ends[i] = places->starts[i];
        }
    }
}

static bool stands_for_no_cards(const row_format *placeholders, const char *text, cell whole) {
    const cell bare = bare_cell(text, whole);
    return placeholders != NULL &&
           (means_no_cards(text + bare.start, bare.end - bare.start) ||
            is_placeholder(placeholders, text + whole.start, whole.end - whole.start));
}

void decode_column(const cell_source *from, cell_column *places, size_t room, hr_card *cards,
                   uint8_t *is_unread) {
    if (from->placeholders != NULL && from->placeholders->na_count > 0) {
        clear_placeholders(from, places, is_unread);
    }
    hr_card_cells cells = from->cells;
    cells.starts = places->starts;
    cells.ends = places->ends;
    uint8_t undecoded[BATCH_ROWS];
    from->decoder->decode(&cells, room, cards, undecoded);
    const uint8_t *end = undecoded + cells.count;
    for (const uint8_t *at = undecoded; (at = memchr(at, 1, (size_t)(end - at))) != NULL; at++) {
        const size_t i = (size_t)(at - undecoded);
        is_unread[i] |= !stands_for_no_cards(from->placeholders, cells.text, cell_at(places, i));
        for (size_t card = 0; card < room; card++) {
            cards[card * BATCH_ROWS + i] = HR_NO_CARD;
        }
    }
}
