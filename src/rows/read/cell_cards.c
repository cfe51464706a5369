#include "rows/read/cell_cards.h"

#include "lib/core/tally.h"
#include "lib/text/spelling.h"

#include <string.h>

enum { BLANK = 1, QUOTE = 2, OPENING = 4, CLOSING = 8 };

/* Passes over bytes of these kinds. */
static inline void skip_kinds(const char *text, size_t length, unsigned wanted, size_t *at) {
    static const uint8_t kinds[256] = {
        [' '] = BLANK,   [','] = BLANK,   ['\''] = BLANK,  ['"'] = QUOTE,
        ['['] = OPENING, ['('] = OPENING, [']'] = CLOSING, [')'] = CLOSING};
    while (*at < length && (kinds[(uint8_t)text[*at]] & wanted) != 0) {
        ++*at;
    }
}

/* The ways in which a cell's cards can be spelled. Each gets a loop of its own. */
typedef enum { FACE_FIRST, SUIT_FIRST, NUMBERS } spelling;

HR_INLINE size_t read_one(spelling how, const char *text, size_t length, hr_card *card) {
    hr_spelled_card spelled = {0};
    unsigned number = 0;
    const size_t size = how == NUMBERS
                            ? read_small_number(text, length, 0, HR_DECK - 1, &number)
                            : hr_read_face_and_suit(text, length, how == FACE_FIRST, &spelled);
    *card = how == NUMBERS ? (hr_card)number : spelled.card;
    return size;
}

/* The length of what stands between the first two cards. A dash stands alone, and between text. */
HR_INLINE size_t measure_gap(spelling how, const char *text, size_t length) {
    size_t size = 0;
    skip_kinds(text, length, BLANK | QUOTE, &size);
    return size + (size == 0 && how != NUMBERS && length > 0 && text[0] == '-');
}

/* Reads cards from `*at` on, as long as the same stands between them. Returns their number. */
HR_INLINE size_t read_run(spelling how, const char *text, size_t length, size_t room, size_t *at,
                          hr_card *cards) {
    size_t end = *at;
    size_t size = room > 0 ? read_one(how, text + end, length - end, cards) : 0;
    if (size == 0) {
        return 0;
    }
    end += size;
    const char *gap = text + end;
    const size_t gap_size = measure_gap(how, gap, length - end);
    size_t count = 1;
    for (; count < room && end + gap_size < length && (how != NUMBERS || gap_size > 0); count++) {
        size_t same = 0;
        while (same < gap_size && text[end + same] == gap[same]) {
            same++;
        }
        size = read_one(how, text + end + same, length - end - same, &cards[count * BATCH_ROWS]);
        if (same < gap_size || size == 0) {
            break;
        }
        end += same + size;
    }
    *at = end;
    return count;
}

/* Reads a cell whose cards all have the same between them, so that it has no groups. False for any
 * other, and for more cards than there is room for. */
static inline bool read_plain_cell(input_kind input, const char *text, size_t length, size_t room,
                                   hr_card *cards) {
    size_t at = 0;
    skip_kinds(text, length, BLANK | QUOTE | OPENING, &at);
    const size_t count = input != INPUT_TEXT ? read_run(NUMBERS, text, length, room, &at, cards)
                         : at < length && hr_starts_with_face(text + at)
                             ? read_run(FACE_FIRST, text, length, room, &at, cards)
                             : read_run(SUIT_FIRST, text, length, room, &at, cards);
    for (size_t i = count; i < room; i++) {
        cards[i * BATCH_ROWS] = HR_NO_CARD;
    }
    skip_kinds(text, length, BLANK | QUOTE | CLOSING, &at);
    return at == length;
}

/* For a cell that read_plain_cell has refused, and left without cards if it is a placeholder.
 * JSON's escapes, which Python writes for suit symbols, are replaced in a copy. */
__attribute__((noinline)) static bool read_odd_cell(const cell_source *from, const char *text,
                                                    size_t length, size_t room, hr_card *cards) {
    if (from->placeholders != NULL &&
        (means_no_cards(text, length) || is_placeholder(from->placeholders, text, length))) {
        return room == 0 || cards[0] == HR_NO_CARD;
    }
    char copy[256];
    return from->is_json && length <= sizeof copy &&
           read_plain_cell(from->input, copy, unescape_json(memcpy(copy, text, length), length),
                           room, cards);
}

/* Returns how many rows the kernel took. */
static size_t decode_letters(const cell_source *from, cell_column *cells, size_t room,
                             hr_card *cards, uint8_t *undecoded) {
    const size_t count = from->count;
    uint8_t lengths[BATCH_ROWS] = {0};
    for (size_t i = 0; i < count; i++) {
        const uint16_t length = cells->ends[i] - cells->starts[i];
        lengths[i] = length < UINT8_MAX ? (uint8_t)length : UINT8_MAX;
    }
    /* The kernel loads whole blocks, so the other cells stand at the text's start meanwhile. */
    const size_t taken = from->loadable;
    uint16_t kept[BATCH_ROWS];
    memcpy(kept, cells->starts + taken, (count - taken) * sizeof kept[0]);
    memset(cells->starts + taken, 0, (BATCH_ROWS - taken) * sizeof kept[0]);
    hr_columns columns;
    columns.upcoming = NULL;
    for (size_t i = 0; i < room; i++) {
        columns.at[i] = cards + i * BATCH_ROWS;
    }
    from->decoder->decode(from->text, cells->starts, lengths, taken, room, &columns, undecoded);
    memcpy(cells->starts + taken, kept, (count - taken) * sizeof kept[0]);
    return taken;
}

/* The user's own placeholders may read as cards, as "0" does among numbers. */
static void clear_placeholders(const cell_source *from, cell_column *cells, uint8_t *is_unread) {
    for (size_t i = 0; i < from->count; i++) {
        const char *text = from->text + cells->starts[i];
        const size_t length = (size_t)(cells->ends[i] - cells->starts[i]);
        if (from->is_json && memchr(text, '\\', length) != NULL) {
            is_unread[i] = true;
        } else if (is_placeholder(from->placeholders, text, length)) {
            cells->ends[i] = cells->starts[i];
        }
    }
}

void decode_column(const cell_source *from, cell_column *cells, size_t room, hr_card *cards,
                   uint8_t *is_unread) {
    const input_kind input = from->input;
    const size_t count = from->count;
    if (from->placeholders != NULL && from->placeholders->na_count > 0) {
        clear_placeholders(from, cells, is_unread);
    }
    uint8_t undecoded[BATCH_ROWS];
    const size_t taken =
        from->decoder->decode != NULL && input == INPUT_TEXT && room <= HR_CELL_CARDS
            ? decode_letters(from, cells, room, cards, undecoded)
            : 0;
    memset(undecoded + taken, 1, count - taken);
    const uint8_t *first = memchr(undecoded, 1, count);
    uint16_t left[BATCH_ROWS];
    size_t left_count = 0;
    for (size_t i = first != NULL ? (size_t)(first - undecoded) : count; i < count; i++) {
        left[left_count] = (uint16_t)i;
        left_count += undecoded[i];
    }
    for (size_t next = 0; next < left_count; next++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): flags are 0 or 1
        const size_t i = left[next];
        const char *text = from->text + cells->starts[i];
        const size_t length = (size_t)(cells->ends[i] - cells->starts[i]);
        if (!read_plain_cell(input, text, length, room, cards + i) &&
            !read_odd_cell(from, text, length, room, cards + i)) {
            is_unread[i] = true;
        }
    }
}
