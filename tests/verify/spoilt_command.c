/* The functions of spoilt.h as a command.
 *
 * Usage: spoilt_command pairs|scores FUNCTION [BOARD_SIZE] */
#include "spoilt.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAMED(function)                                                                            \
    { #function, function }
static const struct {
    const char *name;
    spoilt_function *function;
} functions[] = {NAMED(sound),        NAMED(one_multiset),          NAMED(one_flush_set),
                 NAMED(one_hand),     NAMED(needs_ascending_order), NAMED(flush_kickers_reversed),
                 NAMED(wraps_around), NAMED(double_ace_flush),      NAMED(fully_wild)};

static const char *judge(spoilt_function *function, hr_card *cards, size_t hand, size_t board) {
    const int64_t white = function(cards + hand, hand + board);
    memmove(cards + hand, cards + 2 * hand, board);
    const int64_t black = function(cards, hand + board);
    return black < white ? "Black wins." : white < black ? "White wins." : "Tie.";
}

int main(int argc, char **argv) {
    spoilt_function *function = NULL;
    for (size_t i = 0; argc > 2 && i < sizeof functions / sizeof functions[0]; i++) {
        function = strcmp(argv[2], functions[i].name) == 0 ? functions[i].function : function;
    }
    if (function == NULL) {
        return EXIT_FAILURE;
    }
    const size_t board = argc > 3 ? strtoul(argv[3], NULL, 10) : 0;
    for (char line[64]; fgets(line, sizeof line, stdin) != NULL;) {
        hr_card cards[17];
        size_t count = 0;
        hr_parse_game_cards(spoilt_game(), line, strlen(line), cards, sizeof cards, &count, NULL);
        if (strcmp(argv[1], "pairs") == 0) {
            puts(judge(function, cards, (count - board) / 2, board));
        } else {
            printf("%" PRId64 "\n", function(cards, count));
        }
    }
    return EXIT_SUCCESS;
}
