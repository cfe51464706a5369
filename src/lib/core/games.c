#include "lib/core/games.h"

#include "lib/core/error.h"
#include "lib/core/text.h"

#include <string.h>

// clang-format off
const hr_rules hr_games[HR_GAME_COUNT] = {
    /*                            name                order                      play                   alone   board   hi-lo */
    [HR_GAME_HIGH]             = {"high",             HR_ORDER_HIGH,             HR_PLAY_ANY_FIVE,      {5, 7}, {0, 0}, false,
                                  "best five of 5-7 cards; A-2-3-4-5 is a straight"},
    [HR_GAME_CONTEST]          = {"contest",          HR_ORDER_CONTEST,          HR_PLAY_ANY_FIVE,      {5, 5}, {0, 0}, false,
                                  "UVa 10315: five cards; A-2-3-4-5 is not a straight"},
    [HR_GAME_HOLDEM]           = {"holdem",           HR_ORDER_HIGH,             HR_PLAY_ANY_FIVE,      {0, 0}, {2, 2}, false,
                                  "two cards and a board of 3-5"},
    [HR_GAME_OMAHA]            = {"omaha",            HR_ORDER_HIGH,             HR_PLAY_TWO_AND_THREE, {0, 0}, {4, 6}, false,
                                  "4-6 cards and a board of 3-5; exactly two and three play"},
    [HR_GAME_OMAHA8]           = {"omaha8",           HR_ORDER_HIGH,             HR_PLAY_TWO_AND_THREE, {0, 0}, {4, 6}, true,
                                  "omaha, with an eight-or-better low"},
    [HR_GAME_STUD8]            = {"stud8",            HR_ORDER_HIGH,             HR_PLAY_ANY_FIVE,      {5, 7}, {0, 0}, true,
                                  "high, with an eight-or-better low"},
    [HR_GAME_RAZZ]             = {"razz",             HR_ORDER_RAZZ,             HR_PLAY_ANY_FIVE,      {5, 7}, {0, 0}, false,
                                  "ace-to-five low of 5-7 cards; no straights or flushes"},
    [HR_GAME_DEUCE_TO_SEVEN]   = {"2-7",              HR_ORDER_DEUCE_TO_SEVEN,   HR_PLAY_ANY_FIVE,      {5, 5}, {0, 0}, false,
                                  "five cards; contest, reversed"},
    [HR_GAME_SHORT_DECK]       = {"short-deck",       HR_ORDER_SHORT_DECK,       HR_PLAY_ANY_FIVE,      {5, 7}, {2, 2}, false,
                                  "sixes and up; a flush beats a full house"},
    [HR_GAME_SHORT_DECK_TRIPS] = {"short-deck-trips", HR_ORDER_SHORT_DECK_TRIPS, HR_PLAY_ANY_FIVE,      {5, 7}, {2, 2}, false,
                                  "the same, and three of a kind beats a straight"},
    [HR_GAME_BADUGI]           = {"badugi",           HR_ORDER_BADUGI,           HR_PLAY_BADUGI,        {4, 5}, {0, 0}, false,
                                  "the most and lowest cards of different faces and suits"},
};
// clang-format on

const char *hr_game_name(hr_game game) {
    const hr_rules *rules = hr_rules_of(game);
    return rules != NULL ? rules->name : NULL;
}

hr_rank hr_rank_count(hr_game game) {
    const hr_rules *rules = hr_rules_of(game);
    return rules != NULL ? hr_orders[rules->order].ranks : 0;
}

hr_status hr_parse_game(const char *name, hr_game *game, hr_error *error) {
    if (name == NULL || game == NULL) {
        return hr_fail_null(error);
    }
    char names[192];
    hr_text list = hr_text_in(names, sizeof names);
    for (unsigned i = 0; i < HR_GAME_COUNT; i++) {
        if (strcmp(name, hr_games[i].name) == 0) {
            *game = (hr_game)i;
            return HR_OK;
        }
        hr_text_add(&list, i == 0 ? "" : ", ");
        hr_text_add(&list, hr_games[i].name);
    }
    return hr_fail(error, HR_ERROR_ARGUMENT, "unknown game '%s'; the games are %s",
                   hr_quote(name, strlen(name)).text, names);
}

static void add_sizes(hr_text *text, hr_sizes sizes) {
    hr_text_format(text, "%u", sizes.least);
    if (sizes.most != sizes.least) {
        hr_text_format(text, " %s %u", sizes.most == sizes.least + 1 ? "or" : "to", sizes.most);
    }
    hr_text_add(text, " cards");
}

size_t hr_describe_sizes(const hr_rules *rules, char *text, size_t size) {
    hr_text out = hr_text_in(text, size);
    if (rules->with_board.most != 0) {
        add_sizes(&out, rules->with_board);
        hr_text_format(&out, " and a board of %d to %d", HR_MIN_BOARD, HR_MAX_BOARD);
    }
    if (rules->alone.most != 0) {
        hr_text_add(&out, rules->with_board.most != 0 ? ", or " : "");
        add_sizes(&out, rules->alone);
    }
    return out.length;
}
