#include "cli/support/hints.h"

#include "rows/source/quotes.h"

#include <inttypes.h>

static const char *const hints[HR_HINT_COUNT] = {
    [HR_HINT_NONE] = "",
    [HR_HINT_EXTRA_COLUMN] = "; to leave out an extra column, use --columns",
    [HR_HINT_EMPTY_COLUMN] = " was chosen with --columns, but is empty or missing",
    [HR_HINT_CHOOSE_COLUMNS] = "; choose one with --columns",
    [HR_HINT_CHOOSE_HANDS] = "; choose the columns with --hand and --board",
    [HR_HINT_NAME_HAND] = "; name the hand, as in --hand NAME=COLUMNS",
    [HR_HINT_DELIMITER] = "; choose one with --delimiter",
    [HR_HINT_SKIP_HEADER] = "; to skip a header, use --header ",
    [HR_HINT_SKIP_TITLES] = "; to skip lines above the data, use --header N",
    [HR_HINT_HEADER_OR_HAND] =
        "; use --header N to skip the first N lines, or --header 0 if it is a hand",
    [HR_HINT_INPUT_NUMBERS] =
        "; use --input ids for card numbers, or --input uci for (suit, face) pairs",
    [HR_HINT_INPUT_TEXT] = "; to read cards, use --input text",
    [HR_HINT_CHECK_SIZES] = "; check --hand-size and --board-size",
    [HR_HINT_SHORT_BOARD] =
        "; for a board of three or four cards, use --board-size or put '|' before it",
    [HR_HINT_MIXED] = "; to allow different numbers of cards, use --mixed",
    [HR_HINT_ONE_DECK] = ", which --one-deck forbids",
    [HR_HINT_RANK] = "; for one hand per line, use 'handrank rank'",
    [HR_HINT_COMPARE] = "; for two hands per line, use 'handrank compare'",
    [HR_HINT_BOARD_GAME] = "; for a hand and a board, use --game holdem or omaha",
    [HR_HINT_OMAHA] = "; try --game omaha",
    [HR_HINT_ADD_BOARD] = "; give the board with --board",
    [HR_HINT_END_WITH_BOARD] = "; end the line with '|' and the board",
    [HR_HINT_TEXT_ONLY] =
        ", but --input uci, --header, --delimiter and column names apply only to text files",
    [HR_HINT_UNDIVIDED] = "; decompress it first, or leave out --shard",
    [HR_HINT_WHOLE_INPUT] = "; --shard needs a regular file",
    [HR_HINT_MISSING_STREET] = "",
    [HR_HINT_BACKSLASH_QUOTES] = ESCAPED_QUOTES_ADVICE,
    [HR_HINT_OBJECTS] =
        "; to select a value inside an object, use a dotted path such as hero.cards",
    [HR_HINT_STARTING_HAND] =
        "; a starting hand such as AKs works only with --add equity and no other column",
    [HR_HINT_PLACEHOLDER] = "; if it stands for an empty cell, name it with --na",
};

fault_words word_fault(const hr_fault *fault, uint64_t line_number) {
    fault_words words;
    hr_text text = hr_text_in(words.text, sizeof words.text);
    hr_text_add_fault(&text, fault);
    hr_text_add(&text, hints[fault->hint]);
    if (fault->hint == HR_HINT_SKIP_HEADER) {
        hr_text_format(&text, "%" PRIu64, line_number);
    }
    return words;
}
