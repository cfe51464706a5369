#include "rows/history/formats.h"

static span first_bytes(span text, size_t most) {
    return (span){text.at, span_length(text) > most ? text.at + most : text.end};
}

const history_format *recognise_history(span start_of_file) {
    /* PHH comes before PokerStars, as its comments may quote the text that it was made from. */
    static const history_format *const formats[] = {&pokernow_format, &phh_format, &stars_format};
    for (size_t i = 0; i < HR_COUNT_OF(formats); i++) {
        if (formats[i]->recognises(first_bytes(start_of_file, RECOGNITION_BYTES))) {
            return formats[i];
        }
    }
    return NULL;
}

bool starts_as_history(source *input) {
    failure ignored; /* the next read will report it */
    size_t length = 0;
    const char *text = source_peek(input, 0, &length, &ignored);
    return text != NULL && recognise_history((span){text, text + length}) != NULL;
}

unread_file classify_unread_file(span start_of_file) {
    static const char *const words[] = {"blind", "seat", "fold", "dealt", "flop", "ante", "table"};
    const span text = first_bytes(start_of_file, 4096);
    if (contains(text, "PokerStars Tournament #") || starts_with(text, "Tournament #")) {
        return FILE_OF_TOURNAMENT_RESULTS;
    }
    if (starts_with(text, "site,hand_id,") || starts_with(text, "{\"site\":")) {
        return FILE_UNRELATED; /* our own output */
    }
    size_t found = 0;
    for (size_t i = 0; i < HR_COUNT_OF(words); i++) {
        found += contains_in_any_case(text, words[i]);
    }
    return found >= 2 ? FILE_OF_OTHER_SITE : FILE_UNRELATED;
}
