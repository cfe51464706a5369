/* From words to cards: as text, card numbers or UCI pairs. */
#include "rows/read/row.h"

#include "lib/equity/rows/starting_hands.h"
#include "rows/read/cell_content.h"

enum { UCI_FIELDS = 10, UCI_LAST_CLASS = 9 };

/* What a card's face or suit might be in some other spelling: "14s", "0C", "ace", "K", "hearts". */
static void count_card_parts(const char *word, size_t length, size_t *faces, size_t *parts) {
    size_t digits = 0;
    while (digits < length && hr_is_digit(word[digits])) {
        digits++;
    }
    const size_t lead = digits > 0 ? digits : hr_face_letters[(uint8_t)word[0]] != 0;
    uint32_t rest = 0;
    const size_t rest_size = lead < length ? hr_utf8_decode(word + lead, length - lead, &rest) : 0;
    const bool is_face_and_mark = lead > 0 && lead <= 2 && lead + rest_size == length &&
                                  (rest >= 0x80 || (digits > 0 && (rest | 0x20) >= 'a'));
    const bool is_picture =
        length >= 4 && memcmp(word, "\xF0\x9F", 2) == 0 && (word[2] | 1) == (char)0x83;
    const bool is_face =
        is_face_and_mark || is_picture || (digits == 0 && hr_names_a_face(word, length));
    *faces += is_face || (digits > 0 && hr_names_a_face(word, length));
    *parts += is_face || hr_names_a_suit(word, length);
}

bool looks_like_a_hand(const char *text, size_t length) {
    hr_scanner scanner = hr_scan(text, length);
    size_t faces = 0;
    size_t parts = 0;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const char *end = text + word.start + word.length;
        for (const char *at = text + word.start, *next; at < end; at = next + 1) {
            for (next = at; next < end && strchr("-_/:.+", *next) == NULL;) {
                next++;
            }
            if (next > at) {
                count_card_parts(at, (size_t)(next - at), &faces, &parts);
            }
        }
    }
    return faces >= FEWEST_IN_A_HAND && parts >= FEWEST_IN_A_HAND && 6 * parts >= scanner.words;
}

/* Whether a table's cell holds only this word, and it is one such as "folded". */
static bool may_be_placeholder(const word_list *list, const hr_word *word) {
    const cell whole = {word->start, word->start + word->length};
    const bool is_alone = (word == list->words || word[-1].cell != word->cell) &&
                          (word + 1 == list->words + list->count || word[1].cell != word->cell);
    bool is_letters = true;
    for (size_t at = whole.start; at < whole.end; at++) {
        is_letters &= (uint8_t)((list->text[at] | 0x20) - 'a') < 26;
    }
    return list->are_chosen && is_alone && is_letters && !starts_like_cards(list->text, whole);
}

/* A word that is not cards is an extra column if the rest of the line stands without it. */
static hr_hint hint_for_non_card(const row_format *format, const word_list *list,
                                 const hr_word *culprit) {
    if (format->allows_gaps && may_be_placeholder(list, culprit)) {
        return HR_HINT_PLACEHOLDER;
    }
    const char *start = list->text + culprit->start;
    size_t cards = 0;
    size_t card_numbers = 0;
    for (const hr_word *word = list->words; word < list->words + list->count; word++) {
        uint64_t number = 0;
        cards += hr_word_game_cards(format->game, list->text + word->start, word->length, NULL, 0);
        card_numbers +=
            hr_word_number(list->text + word->start, word->length, &number) == HR_NUMBER &&
            number < HR_DECK;
    }
    row_shape shape;
    if (format->hands <= 2 && count_divides(format, cards, &shape)) {
        return HR_HINT_EXTRA_COLUMN;
    }
    if (card_numbers == list->count && list->count >= FEWEST_IN_A_HAND) {
        return HR_HINT_INPUT_NUMBERS;
    }
    hr_card codes[2];
    if (format->allows_gaps && !format->takes_starting_hands && list->count == 1 &&
        card_numbers == 0 && hr_read_starting_hand(start, culprit->length, codes)) {
        return HR_HINT_STARTING_HAND;
    }
    /* A title's words, or the names in a header such as c1,c2,c3, can read as cards. */
    const bool is_column_name = culprit->length == 2 && hr_suit_letters[(uint8_t)start[0]] != 0 &&
                                (start[1] == '0' || start[1] == '1');
    const bool is_mostly_text = 2 * cards < list->count && !list->are_chosen &&
                                !looks_like_a_hand(list->text, list->length);
    return (culprit == list->words && is_column_name) || is_mostly_text ? HR_HINT_SKIP_HEADER
                                                                        : HR_HINT_NONE;
}

static bool quoted_together(const word_list *list, size_t first, size_t second) {
    return first < list->count && second < list->count && list->words[first].quotation != 0 &&
           list->words[first].quotation == list->words[second].quotation &&
           list->words[first].cell == list->words[second].cell;
}

/* Adds a card of the word with this index. */
static hr_status add_card(const word_list *list, size_t index, hr_spelled_card card, size_t run,
                          row *out, hr_fault *fault) {
    const hr_word *word = &list->words[index];
    if (out->count == HR_MAX_ROW_CARDS) {
        return refuse_too_many_cards(word->start + card.start, fault);
    }
    out->written[out->count++] =
        (written_card){.spelled = hr_shift_card(card, word->start),
                       .cell = word->cell,
                       .group = word->group,
                       .run = run,
                       .follows_empty_cell = card.start == 0 && index > 0 && !list->are_chosen &&
                                             word->cell > word[-1].cell + 1,
                       .label = word->label == HR_LABEL_STREET ? HR_LABEL_BOARD : word->label};
    return HR_OK;
}

/* Returns how many cards the word stands for, or 0. */
static size_t read_word(const row_format *format, const char *word, size_t length,
                        hr_spelled_card cards[HR_MAX_ROW_CARDS + 1]) {
    const size_t count =
        hr_word_game_cards(format->game, word, length, cards, HR_MAX_ROW_CARDS + 1);
    hr_card codes[2];
    if (count > 0 || !format->takes_starting_hands || !hr_games[format->game].takes_ranges ||
        !hr_read_starting_hand(word, length, codes)) {
        return count;
    }
    cards[0] = (hr_spelled_card){.card = codes[0]};
    cards[1] = (hr_spelled_card){.card = codes[1], .start = 1};
    return 2;
}

static hr_status read_text(const row_format *format, const word_list *list, row *out,
                           hr_fault *fault) {
    hr_status status = HR_OK;
    size_t run = 0;
    for (size_t index = 0; status == HR_OK && index < list->count; index++) {
        const hr_word *word = &list->words[index];
        hr_spelled_card cards[HR_MAX_ROW_CARDS + 1];
        const size_t count = read_word(format, list->text + word->start, word->length, cards);
        if (count == 0) {
            hr_refuse_word(fault, list->text, word);
            return hr_advise(fault, hint_for_non_card(format, list, word));
        }
        const bool joins_last = quoted_together(list, index - 1, index);
        const bool joins_next = quoted_together(list, index, index + 1);
        run += count > 1 || (joins_next && !joins_last);
        for (size_t i = 0; status == HR_OK && i < count; i++) {
            status = add_card(list, index, cards[i], run, out, fault);
        }
        run += count > 1 || (joins_last && !joins_next);
    }
    return status;
}

typedef struct {
    unsigned least, most;
    const char *name;
} number_range;

static hr_status read_number(const word_list *list, size_t index, number_range range,
                             unsigned *value, hr_fault *fault) {
    const hr_word *word = &list->words[index];
    const char *start = list->text + word->start;
    uint64_t number = 0;
    if (hr_word_number(start, word->length, &number) == HR_NUMBER && number >= range.least &&
        number <= range.most) {
        *value = (unsigned)number;
        return HR_OK;
    }
    hr_refuse(fault, HR_ERROR_CARD, word->start, "'%s' is not a %s (%u to %u)",
              hr_quote(start, word->length).text, range.name, range.least, range.most);
    if (hr_word_cards(start, word->length, NULL, 0) > 0) {
        return hr_advise(fault, HR_HINT_INPUT_TEXT);
    }
    if (index == 0 && !list->are_chosen &&
        hr_word_number(start, word->length, &number) == HR_NOT_A_NUMBER) {
        return hr_advise(fault, HR_HINT_SKIP_HEADER);
    }
    const bool at_an_end = index == 0 || index + 1 == list->count;
    return hr_advise(fault, at_an_end && !list->are_chosen ? HR_HINT_EXTRA_COLUMN : HR_HINT_NONE);
}

static hr_status read_ids(const row_format *format, const word_list *list, row *out,
                          hr_fault *fault) {
    hr_status status = HR_OK;
    for (size_t i = 0; status == HR_OK && i < list->count; i++) {
        unsigned id = 0;
        status = read_number(
            list, i, (number_range){0, hr_deck_end(&hr_games[format->game]) - 1U, "card number"},
            &id, fault);
        status = status == HR_OK
                     ? add_card(list, i, (hr_spelled_card){.card = (hr_card)id}, 0, out, fault)
                     : status;
    }
    return status;
}

static hr_status read_uci(const word_list *list, row *out, hr_fault *fault) {
    hr_status status = HR_OK;
    for (size_t i = 0; status == HR_OK && i + 1 < list->count; i += 2) {
        unsigned suit = 1;
        unsigned face = 1;
        status = read_number(list, i, (number_range){1, HR_SUITS, "UCI suit"}, &suit, fault);
        if (status == HR_OK) {
            status =
                read_number(list, i + 1, (number_range){1, HR_FACES, "UCI face"}, &face, fault);
        }
        if (status == HR_OK) {
            const hr_card card = hr_make_card(uci_face(face), uci_suit(suit));
            const size_t face_at = list->words[i + 1].start - list->words[i].start;
            status =
                add_card(list, i, (hr_spelled_card){.card = card, .face = face_at}, 0, out, fault);
        }
    }
    if (status != HR_OK || list->count % 2 == 0) {
        return status;
    }
    unsigned class = 0;
    if (list->count == UCI_FIELDS + 1) { /* the data set's own last field */
        return read_number(list, UCI_FIELDS, (number_range){0, UCI_LAST_CLASS, "UCI class"}, &class,
                           fault);
    }
    hr_refuse(fault, HR_ERROR_COUNT, list->words[list->count - 1].start,
              "the last suit has no face after it; UCI cards are (suit, face) pairs");
    return hr_advise(fault, HR_HINT_EXTRA_COLUMN);
}

hr_status read_words(const row_format *format, const word_list *list, row *out, hr_fault *fault) {
    if (format->input == INPUT_TEXT) {
        return read_text(format, list, out, fault);
    }
    return format->input == INPUT_IDS ? read_ids(format, list, out, fault)
                                      : read_uci(list, out, fault);
}
