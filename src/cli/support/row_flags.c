#include "cli/support/row_flags.h"

#include "cli/support/common_flags.h"
#include "cli/support/report.h"

const flag hand_size_flag = {"--hand-size", "N",
                             "number of cards in each hand, not counting the board"};
const flag board_size_flag = {"--board-size", "N", "number of cards on the board; usually 5"};
const flag input_flag = {"--input", "text|ids|uci",
                         "how cards are written: text (default), the numbers 0-51\n"
                         "(jokers are 52 and 53), or the (suit, face) pairs of the\n"
                         "UCI Poker Hand data set"};
const flag columns_flag = {
    "--columns", "LIST",
    "the columns that hold the cards, by name or number,\nas in hero,villain,board or 6-9,1-5"};
const flag delimiter_flag = {"--delimiter", "CHAR",
                             "the character between cells, or 'tab'; default: detected"};
const flag na_flag = {"--na", "TEXT",
                      "also treat TEXT as an empty cell, like '-' and 'NA';\n"
                      "may be repeated"};
const flag mixed_flag = {"--mixed", NULL, "allow lines to have different numbers of cards"};
const flag one_deck_flag = {"--one-deck", NULL, "reject a card that is in both hands"};
const flag header_flag = {"--header", "N", "skip exactly N lines at the top; default: detected"};
const flag every_line_flag = {"--every-line", NULL, "skip no lines: even a blank line is an error"};

row_shape shape_from_flags(const row_format *format) {
    row_shape shape;
    hr_fault fault;
    if (choose_row_shape(format, &shape, &fault) != HR_OK) {
        fail_usage("%s", word_fault(&fault, 0).text);
    }
    return shape;
}

row_format chosen_row_format(const arguments *args, hr_game default_game, unsigned hands) {
    row_format format = {
        .game = chosen_game(args, default_game),
        .hands = hands,
        .input = (input_kind)flag_choice(args, &input_flag),
        .hand_size = (unsigned)flag_number(args, &hand_size_flag, 1, HR_MAX_HAND, 0),
        .board_size_given = flag_given(args, &board_size_flag),
        .board_size = (unsigned)flag_number(args, &board_size_flag, 0, HR_MAX_BOARD, 0),
        .na_texts = flag_texts(args, &na_flag)->at,
        .na_count = flag_texts(args, &na_flag)->count,
        .one_deck = flag_given(args, &one_deck_flag),
        .mixed = flag_given(args, &mixed_flag),
        .fixed_header = flag_given(args, &header_flag),
        .header_lines = flag_number(args, &header_flag, 0, UINT32_MAX, 0),
        .every_line = flag_given(args, &every_line_flag)};
    hr_fault fault;
    static column_list columns;
    columns.count = 0;
    format.columns = flag_given(args, &columns_flag) ? &columns : NULL;
    if (format.columns != NULL &&
        parse_columns(flag_text(args, &columns_flag), ANY_CARDS, &columns, &fault) != HR_OK) {
        fail_usage("--columns: %s", fault.message);
    }
    if (flag_given(args, &delimiter_flag) &&
        parse_delimiter(flag_text(args, &delimiter_flag), &format.delimiter, &fault) != HR_OK) {
        fail_usage("--delimiter: %s", fault.message);
    }
    (void)shape_from_flags(&format);
    return format;
}
