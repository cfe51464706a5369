#include "rows/read/cell_cards.h"

#include "rows/read/cell_content.h"

#include <string.h>

static bool holds_escape(const cell_source *from, const char *text, size_t length) {
    return from->cells.has_escapes && memchr(text, '\\', length) != NULL;
}

/* The user's own placeholders may read as cards, as "0" does among numbers. */
static void clear_placeholders(const cell_source *from, cell_column *places, uint8_t *is_unread) {
    for (size_t i = 0; i < from->cells.count; i++) {
        const char *text = from->cells.text + places->starts[i];
        const size_t length = (size_t)(places->ends[i] - places->starts[i]);
        if (holds_escape(from, text, length)) {
            is_unread[i] = true;
        } else if (is_placeholder(from->format, text, length)) {
            places->ends[i] = places->starts[i];
        }
    }
}

static bool is_plain_card(const cell_source *from, const written_card *cards, size_t i) {
    return cards[i].spelled.card < HR_JOKER &&
           (i == 0 || i >= from->cells.groups_from ||
            (cards[i].group == cards[i - 1].group && cards[i].run == cards[i - 1].run));
}

/* Reads a cell that the kernel has left, as the slow path would. False if it is bad, or if its
 * meaning depends on the rest of its row, as with a label or a joker. */
static bool tokenize_cell(const cell_source *from, cell value, size_t room, hr_card *cards) {
    const char *text = from->cells.text;
    if (holds_escape(from, text + value.start, value.end - value.start)) {
        return false;
    }
    word_list list; /* too large to clear, as is the row */
    row dealt;
    list.text = text;
    list.length = value.end;
    list.count = dealt.count = 0;
    list.are_chosen = true;
    word_lister lister = {.format = from->format, .list = &list};
    hr_fault fault;
    bool is_read = list_words_of_cell(&lister, 0, value, &fault) == HR_OK &&
                   lister.label == HR_LABEL_NONE &&
                   read_words(from->format, &list, &dealt, &fault) == HR_OK && dealt.count <= room;
    for (size_t i = 0; is_read && i < room; i++) {
        is_read = i >= dealt.count || is_plain_card(from, dealt.written, i);
        cards[i * BATCH_ROWS] = i < dealt.count ? dealt.written[i].spelled.card : HR_NO_CARD;
    }
    return is_read;
}

void decode_column(const cell_source *from, cell_column *places, size_t room, hr_card *cards,
                   uint8_t *is_unread) {
    if (from->format != NULL && from->format->na_count > 0) {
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
        is_unread[i] =
            is_unread[i] || from->format == NULL ||
            !tokenize_cell(from, (cell){places->starts[i], places->ends[i]}, room, cards + i);
    }
}
