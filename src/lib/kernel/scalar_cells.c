/* The portable reader of tables. It also takes the cells that the vector kernels leave out. */
#include "lib/core/tally.h"
#include "lib/kernel/cells.h"
#include "lib/text/spelling.h"

#include <string.h>

static bool may_touch_quote(char c, char delimiter) {
    return c == delimiter || c == '"' || c == '\n' || c == '\r';
}

static bool needs_slow_path(const char *text, size_t length, size_t at, char delimiter,
                            bool quoted) {
    if (delimiter == HR_JSON) {
        return quoted ? text[at] == '\n' || text[at] == '\r' : text[at] == '\\';
    }
    return text[at] == '"' && (quoted ? at + 1 < length && !may_touch_quote(text[at + 1], delimiter)
                                      : at > 0 && !may_touch_quote(text[at - 1], delimiter));
}

static void index_cells(const char *text, size_t length, char delimiter, hr_cell_index *index) {
    const char own_delimiter[] = {delimiter, '\0'};
    bool matters[256] = {['"'] = true, ['\n'] = true, ['\r'] = true};
    for (const char *c = delimiter == HR_JSON ? "{}[],:\\" : own_delimiter; *c != '\0'; c++) {
        matters[(uint8_t)*c] = true;
    }
    size_t marks = index->count = 0;
    size_t lines = 0;
    bool quoted = false;
    size_t escaped = SIZE_MAX; /* the offset after the last backslash that escapes */
    index->may_have_inner_breaks = false;
    for (size_t at = 0; at < length && lines < HR_INDEX_ROWS; at++) {
        const char c = text[at];
        if (!matters[(uint8_t)c]) {
            continue;
        }
        if (needs_slow_path(text, length, at, delimiter, quoted)) {
            break;
        }
        quoted ^= c == '"' && at != escaped;
        escaped = delimiter == HR_JSON && c == '\\' && at != escaped ? at + 1 : escaped;
        index->marks[marks] = (uint16_t)at;
        if (c != '\n' && c != '\r') {
            marks += !quoted && c != '"';
        } else if (quoted) {
            index->may_have_inner_breaks = true;
        } else {
            lines++;
            index->count = ++marks;
            at += c == '\r' && at + 1 < length && text[at + 1] == '\n';
        }
    }
    index->lines = lines;
}

// clang-format off
const uint8_t hr_gaps_by_low_nibble[16] = {
    [0x0] = HR_GAP_BLANK, [0x2] = HR_GAP_QUOTE, [0x7] = HR_GAP_BLANK,
    [0x8] = HR_GAP_PARENTHESIS, [0x9] = HR_GAP_PARENTHESIS,
    [0xB] = HR_GAP_SEMICOLON | HR_GAP_BRACKET, [0xC] = HR_GAP_COMMA | HR_GAP_BAR,
    [0xD] = HR_GAP_DASH | HR_GAP_BRACKET};
const uint8_t hr_gaps_by_high_nibble[16] = {
    [0x2] = HR_GAP_BLANK | HR_GAP_QUOTE | HR_GAP_PARENTHESIS | HR_GAP_COMMA | HR_GAP_DASH,
    [0x3] = HR_GAP_SEMICOLON, [0x5] = HR_GAP_BRACKET, [0x7] = HR_GAP_BRACKET | HR_GAP_BAR};
// clang-format on

typedef struct {
    const char *at, *end;
    bool has_failed;
} cursor;

static inline bool take_text(cursor *in, const char *text) {
    const size_t length = strlen(text);
    const bool is_there = (size_t)(in->end - in->at) >= length && memcmp(in->at, text, length) == 0;
    in->at += is_there ? length : 0;
    return is_there;
}

/* The next byte, or 0 at the end. */
static inline uint8_t take_byte(cursor *in) {
    return in->at < in->end ? (uint8_t)*in->at++ : 0;
}

/* Passes over what stands between cards, and returns the kinds of its bytes. */
static inline unsigned take_gap(cursor *in) {
    unsigned gap = 0;
    for (; in->at < in->end; in->at++) {
        const uint8_t byte = (uint8_t)*in->at;
        const unsigned kind = hr_gaps_by_low_nibble[byte % 16] & hr_gaps_by_high_nibble[byte / 16];
        if (kind == 0) {
            break;
        }
        in->has_failed |= (gap & kind & HR_GAP_ONLY_ONCE) != 0;
        gap |= kind;
    }
    return gap;
}

static inline unsigned take_face(cursor *in) {
    unsigned face = 0;
    const size_t size = hr_read_face(in->at, (size_t)(in->end - in->at), &face);
    in->at += size;
    in->has_failed |= size == 0;
    return face;
}

static inline unsigned take_suit(cursor *in, bool has_escapes) {
    const unsigned letter = in->at < in->end ? hr_suit_letters[(uint8_t)*in->at] : 0;
    if (letter != 0) {
        in->at++;
        return letter - 1;
    }
    const unsigned spade = take_text(in, "\xE2\x99")                ? 0xA0
                           : has_escapes && take_text(in, "\\u266") ? '0'
                                                                    : UINT16_MAX;
    const unsigned symbol = take_byte(in) - spade;
    in->has_failed |= symbol >= 2 * HR_SUITS;
    take_text(in, HR_EMOJI_SELECTOR);
    return 3 - symbol % HR_SUITS;
}

static inline hr_card take_card(cursor *in, bool face_first, bool has_escapes) {
    const unsigned early_suit = face_first ? 0 : take_suit(in, has_escapes);
    const unsigned face = take_face(in);
    return hr_make_card(face, face_first ? take_suit(in, has_escapes) : early_suit);
}

static inline hr_card take_number(cursor *in) {
    unsigned number = 0;
    const size_t size =
        read_small_number(in->at, (size_t)(in->end - in->at), 0, HR_DECK - 1, &number);
    in->at += size;
    in->has_failed |= size == 0;
    return (hr_card)number;
}

/* For the gap before this card, which is not the first. */
static inline bool is_good_gap(const hr_card_cells *cells, size_t card, unsigned first_gap,
                               unsigned gap) {
    const bool is_parted = (gap & ~(unsigned)HR_GAP_DASH) != 0;
    if (is_parted ? (gap & HR_GAP_DASH) != 0 : cells->are_numbers) {
        return false;
    }
    return cells->groups_from <= 1 || (gap == first_gap && (gap & HR_GAP_GROUPS) == 0) ||
           (card >= cells->groups_from && is_parted && (first_gap & HR_GAP_QUOTE) == 0);
}

bool hr_read_cell(const hr_card_cells *cells, size_t row, size_t room, hr_card *cards) {
    cursor in = {cells->text + cells->starts[row], cells->text + cells->ends[row], false};
    unsigned gap = take_gap(&in);
    unsigned first_gap = 0;
    in.has_failed |= (gap & HR_GAP_DASH) != 0;
    const bool face_first = in.at < in.end && hr_starts_with_face(in.at);
    size_t card = 0;
    for (; card < room && in.at < in.end && !in.has_failed; card++) {
        first_gap = card == 1 ? gap : first_gap;
        in.has_failed = card > 0 && !is_good_gap(cells, card, first_gap, gap);
        cards[card * HR_INDEX_ROWS] =
            cells->are_numbers ? take_number(&in) : take_card(&in, face_first, cells->has_escapes);
        gap = take_gap(&in);
    }
    for (; card < room; card++) {
        cards[card * HR_INDEX_ROWS] = HR_NO_CARD;
    }
    return in.at == in.end && !in.has_failed && (gap & HR_GAP_DASH) == 0;
}

static void decode_cells(const hr_card_cells *cells, size_t room, hr_card *cards, uint8_t *unread) {
    for (size_t row = 0; row < cells->count; row++) {
        unread[row] = !hr_read_cell(cells, row, room, cards + row);
    }
}

const hr_cell_decoder hr_scalar_cells = {index_cells, decode_cells};
