/* The words of a free-form line that should be cards: all of them, or those of the chosen fields.
 */
#include "rows/read/row.h"

static bool has_cells(const char *text, size_t length) {
    hr_scanner scanner = hr_scan(text, length);
    hr_word word;
    while (scanner.cells == 0 && hr_next_word(&scanner, &word)) {
    }
    return scanner.cells > 0;
}

/* The length of the list if the field is not in it. */
static size_t place_in_columns(const column_list *list, size_t field) {
    size_t place = 0;
    while (place < list->count && list->columns[place].at != field) {
        place++;
    }
    return place;
}

bool may_stop_short(const row_format *format) {
    const hr_rules *rules = &hr_games[format->game];
    if (rules->with_board.most == 0) {
        return format->mixed && format->hands == 1;
    }
    const bool hand_is_fixed =
        rules->alone.most == 0 && rules->with_board.least == rules->with_board.most;
    return format->mixed && (hand_is_fixed || format->hand_size != 0);
}

static hr_status check_columns_filled(const row_format *format, const word_list *list,
                                      uint64_t filled, hr_fault *fault) {
    const column_list *chosen = format->columns;
    filled &= (UINT64_C(1) << chosen->count) - 1;
    const size_t first_empty = (size_t)__builtin_ctzll(~filled);
    const bool only_the_last = list->count > 0 && filled >> first_empty == 0;
    if (first_empty == chosen->count || (only_the_last && may_stop_short(format))) {
        return HR_OK;
    }
    hr_refuse(fault, HR_ERROR_COUNT, list->length, "field %zu",
              chosen->columns[first_empty].at + 1);
    return hr_advise(fault, HR_HINT_EMPTY_COLUMN);
}

/* Outside the chosen fields, only the labels of the two players and the board count, and only at
 * the end of a cell: "White: Ann" is text. */
static bool reaches_the_cards(hr_scanner scanner, const hr_word *label, bool by_cell) {
    hr_word next;
    return label->label <= HR_LABEL_BOARD &&
           (!by_cell || !hr_next_word(&scanner, &next) || next.cell != label->cell);
}

static hr_status list_chosen_words(const row_format *format, word_list *list, hr_fault *fault) {
    const column_list *chosen = format->columns;
    const bool by_cell = has_cells(list->text, list->length);
    hr_scanner scanner = hr_scan(list->text, list->length);
    size_t places[MOST_WORDS];
    hr_label label = HR_LABEL_NONE;
    uint64_t filled = 0;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const size_t place = place_in_columns(chosen, by_cell ? word.cell : word.ordinal);
        filled |= UINT64_C(1) << place;
        if (word.label != HR_LABEL_NONE) {
            const bool counts = place < chosen->count || reaches_the_cards(scanner, &word, by_cell);
            label = counts ? word.label : label;
        } else if (place < chosen->count && list->count == MOST_WORDS) {
            return refuse_too_many_cards(word.start, fault);
        } else if (place < chosen->count) {
            size_t at = list->count++;
            for (; at > 0 && places[at - 1] > place; at--) {
                list->words[at] = list->words[at - 1];
                places[at] = places[at - 1];
            }
            word.label = label;
            list->words[at] = word;
            places[at] = place;
        }
    }
    return scanner.words > 0 ? check_columns_filled(format, list, filled, fault) : HR_OK;
}

hr_status list_words(const row_format *format, word_list *list, hr_fault *fault) {
    list->count = 0;
    list->are_chosen = format->columns != NULL;
    if (list->are_chosen) {
        return list_chosen_words(format, list, fault);
    }
    hr_scanner scanner = hr_scan(list->text, list->length);
    hr_label label = HR_LABEL_NONE;
    for (hr_word *word = list->words; hr_next_word(&scanner, word);) {
        if (word->label != HR_LABEL_NONE) {
            label = word->label;
        } else if (++list->count == MOST_WORDS) {
            return refuse_too_many_cards(word->start, fault);
        } else {
            word++->label = label;
        }
    }
    return scanner.words > 0 && list->count == 0
               ? hr_refuse(fault, HR_ERROR_COUNT, 0, "this line has a label but no cards")
               : HR_OK;
}
