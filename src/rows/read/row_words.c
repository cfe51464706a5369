/* From a line's words to its cards: the chosen fields, as text, card numbers or UCI pairs. */
#include "rows/read/row.h"

enum { MOST_WORDS = MAX_COLUMNS, UCI_FIELDS = 10, UCI_LAST_CLASS = 9 };

/* The words that should be cards. Each one's label is the last that came before it. */
typedef struct {
    const row_format *format;
    const char *text;
    size_t count;
    hr_word words[MOST_WORDS];
    size_t places[MOST_WORDS]; /* in --columns */
} word_list;

static hr_status refuse_too_many(size_t offset, hr_fault *fault) {
    hr_refuse(fault, HR_ERROR_COUNT, offset, "too many cards for any game");
    return hr_advise(fault, HR_HINT_EXTRA_COLUMN);
}

static bool has_cells(const char *text, size_t length) {
    hr_scanner scanner = hr_scan(text, length);
    hr_word word;
    while (scanner.cells == 0 && hr_next_word(&scanner, &word)) {
    }
    return scanner.cells > 0;
}

/* The length of the list if the field is not in it. */
static size_t place_in_columns(const column_list *columns, size_t field) {
    size_t place = 0;
    while (place < columns->count && columns->at[place] != field) {
        place++;
    }
    return place;
}

static void insert_word(word_list *list, const hr_word *word, size_t place) {
    size_t at = list->count++;
    for (; at > 0 && list->places[at - 1] > place; at--) {
        list->words[at] = list->words[at - 1];
        list->places[at] = list->places[at - 1];
    }
    list->words[at] = *word;
    list->places[at] = place;
}

/* Whether a line that stops short can divide in only one way. */
static bool may_stop_short(const row_format *format) {
    const hr_rules *rules = &hr_games[format->game];
    if (rules->with_board.most == 0) {
        return format->mixed && format->hands == 1;
    }
    const bool hand_is_fixed =
        rules->alone.most == 0 && rules->with_board.least == rules->with_board.most;
    return format->mixed && (hand_is_fixed || format->hand_size != 0);
}

static hr_status check_columns_filled(const word_list *list, uint64_t filled, size_t length,
                                      hr_fault *fault) {
    const column_list *columns = &list->format->columns;
    filled &= (UINT64_C(1) << columns->count) - 1;
    const size_t first_empty = (size_t)__builtin_ctzll(~filled);
    const bool only_the_last = list->count > 0 && filled >> first_empty == 0;
    if (first_empty == columns->count || (only_the_last && may_stop_short(list->format))) {
        return HR_OK;
    }
    hr_refuse(fault, HR_ERROR_COUNT, length, "field %zu", columns->at[first_empty] + 1);
    return hr_advise(fault, HR_HINT_EMPTY_COLUMN);
}

/* A label with other words in its cell is part of that cell's text, as in "White: Ann". */
static bool ends_its_cell(hr_scanner scanner, const hr_word *label) {
    hr_word next;
    return !hr_next_word(&scanner, &next) || next.cell != label->cell;
}

static hr_status list_words(word_list *list, size_t length, hr_fault *fault) {
    const column_list *columns = &list->format->columns;
    const bool by_cell = columns->count > 0 && has_cells(list->text, length);
    hr_scanner scanner = hr_scan(list->text, length);
    hr_word word;
    hr_label label = HR_LABEL_NONE;
    uint64_t filled = 0;
    while (hr_next_word(&scanner, &word)) {
        const size_t place = place_in_columns(columns, by_cell ? word.cell : word.ordinal);
        const bool chosen = columns->count == 0 || place < columns->count;
        filled |= UINT64_C(1) << place;
        if (word.label != HR_LABEL_NONE) {
            label = chosen || !by_cell || ends_its_cell(scanner, &word) ? word.label : label;
        } else if (chosen && list->count < MOST_WORDS) {
            word.label = label;
            insert_word(list, &word, place);
        } else if (chosen) {
            return refuse_too_many(word.start, fault);
        }
    }
    if (scanner.words > 0 && list->count == 0 && columns->count == 0) {
        return hr_refuse(fault, HR_ERROR_COUNT, 0, "a label with no cards");
    }
    return scanner.words > 0 ? check_columns_filled(list, filled, length, fault) : HR_OK;
}

/* A word that is not cards is an extra column if the rest of the line stands without it. */
static hr_hint hint_for_stranger(const word_list *list, const hr_word *culprit) {
    const char *start = list->text + culprit->start;
    size_t cards = 0;
    for (const hr_word *word = list->words; word < list->words + list->count; word++) {
        cards += hr_word_cards(list->text + word->start, word->length, NULL, 0);
    }
    row_shape shape;
    uint64_t number = 0;
    if (count_divides(list->format, cards, &shape)) {
        return HR_HINT_EXTRA_COLUMN;
    }
    if (hr_word_number(start, culprit->length, &number) != HR_NOT_A_NUMBER) {
        return HR_HINT_INPUT_NUMBERS;
    }
    /* A title's words, or the names in a header such as c1,c2,c3, can read as cards. */
    const bool is_column_name = culprit->length == 2 && hr_suit_letters[(uint8_t)start[0]] != 0 &&
                                (start[1] == '0' || start[1] == '1');
    return (culprit == list->words && is_column_name) || 2 * cards < list->count
               ? HR_HINT_SKIP_HEADER
               : HR_HINT_NONE;
}

static bool quoted_together(const word_list *list, size_t first, size_t second) {
    return first < list->count && second < list->count && list->words[first].quotation != 0 &&
           list->words[first].quotation == list->words[second].quotation;
}

/* Adds a card of the word with this index. `cuts` counts the group ends that the tokenizer does
 * not see; the shift keeps them apart from its own. */
static hr_status add_card(const word_list *list, size_t index, hr_spelled_card card, size_t cuts,
                          row *out, hr_fault *fault) {
    const hr_word *word = &list->words[index];
    if (out->count == HR_MAX_ROW_CARDS) {
        return refuse_too_many(word->start + card.start, fault);
    }
    const bool after_gap = card.start == 0 && index > 0 && list->format->columns.count == 0 &&
                           word->cell > word[-1].cell + 1;
    out->written[out->count++] = (written_card){
        {card.card, word->start + card.start, word->start + card.face, word->start + card.suit},
        word->group + (cuts << 20),
        after_gap,
        word->label};
    return HR_OK;
}

/* Cards that are run together, or quoted together, are a group of their own. */
static hr_status read_text(const word_list *list, row *out, hr_fault *fault) {
    hr_status status = HR_OK;
    size_t cuts = 0;
    for (size_t index = 0; status == HR_OK && index < list->count; index++) {
        const hr_word *word = &list->words[index];
        hr_spelled_card cards[HR_MAX_ROW_CARDS + 1];
        const size_t count =
            hr_word_cards(list->text + word->start, word->length, cards, HR_COUNT_OF(cards));
        if (count == 0) {
            hr_refuse_word(fault, list->text, word);
            return hr_advise(fault, hint_for_stranger(list, word));
        }
        const bool joins_last = quoted_together(list, index - 1, index);
        const bool joins_next = quoted_together(list, index, index + 1);
        cuts += count > 1 || (joins_next && !joins_last);
        for (size_t i = 0; status == HR_OK && i < count; i++) {
            status = add_card(list, index, cards[i], cuts, out, fault);
        }
        cuts += count > 1 || (joins_last && !joins_next);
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
    if (index == 0 && hr_word_number(start, word->length, &number) == HR_NOT_A_NUMBER) {
        return hr_advise(fault, HR_HINT_SKIP_HEADER);
    }
    const bool at_an_end = index == 0 || index + 1 == list->count;
    return hr_advise(fault, at_an_end && list->format->columns.count == 0 ? HR_HINT_EXTRA_COLUMN
                                                                          : HR_HINT_NONE);
}

static hr_status read_ids(const word_list *list, row *out, hr_fault *fault) {
    hr_status status = HR_OK;
    for (size_t i = 0; status == HR_OK && i < list->count; i++) {
        unsigned id = 0;
        status = read_number(list, i, (number_range){0, HR_DECK - 1, "card number"}, &id, fault);
        status = status == HR_OK
                     ? add_card(list, i, (hr_spelled_card){.card = (hr_card)id}, 0, out, fault)
                     : status;
    }
    return status;
}

static hr_status read_uci(const word_list *list, row *out, hr_fault *fault) {
    static const uint8_t suits[] = {2, 3, 1, 0}; /* hearts, spades, diamonds, clubs */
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
            const hr_card card = hr_make_card(face == 1 ? HR_ACE : face - 2, suits[suit - 1]);
            status = add_card(list, i, (hr_spelled_card){.card = card}, 0, out, fault);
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
    hr_refuse(fault, HR_ERROR_COUNT, list->words[list->count - 1].start, "a suit without a face");
    return hr_advise(fault, HR_HINT_EXTRA_COLUMN);
}

hr_status read_row_words(const row_format *format, const char *text, size_t length, row *out,
                         hr_fault *fault) {
    word_list list;
    list.format = format;
    list.text = text;
    list.count = out->count = 0;
    const hr_status status = list_words(&list, length, fault);
    if (status != HR_OK) {
        return status;
    }
    return (format->input == INPUT_TEXT  ? read_text
            : format->input == INPUT_IDS ? read_ids
                                         : read_uci)(&list, out, fault);
}
