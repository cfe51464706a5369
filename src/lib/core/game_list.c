/* The generator links this too, and refuses a row that the kernels or equity would get wrong. */
#include "lib/core/games.h"

// clang-format off
const hr_rules hr_games[HR_GAME_COUNT] = {
    /*                            name                order                      play                   alone   board   wild            hi-lo  ranges */
    [HR_GAME_HIGH]             = {"high",             HR_ORDER_HIGH,             HR_PLAY_ANY_FIVE,      {5, 7}, {0, 0}, HR_WILD_NONE,   false, false,
                                  "best five of 5-7 cards; A-2-3-4-5 is a straight"},
    [HR_GAME_CONTEST]          = {"contest",          HR_ORDER_CONTEST,          HR_PLAY_ANY_FIVE,      {5, 5}, {0, 0}, HR_WILD_NONE,   false, false,
                                  "UVa 10315: five cards; A-2-3-4-5 is not a straight"},
    [HR_GAME_HOLDEM]           = {"holdem",           HR_ORDER_HIGH,             HR_PLAY_ANY_FIVE,      {0, 0}, {2, 2}, HR_WILD_NONE,   false, true,
                                  "two cards and a board of 3-5"},
    [HR_GAME_OMAHA]            = {"omaha",            HR_ORDER_HIGH,             HR_PLAY_TWO_AND_THREE, {0, 0}, {4, 6}, HR_WILD_NONE,   false, false,
                                  "4-6 cards and a board of 3-5; uses exactly two of the cards"},
    [HR_GAME_OMAHA8]           = {"omaha8",           HR_ORDER_HIGH,             HR_PLAY_TWO_AND_THREE, {0, 0}, {4, 6}, HR_WILD_NONE,   true,  false,
                                  "omaha, with an eight-or-better low"},
    [HR_GAME_STUD8]            = {"stud8",            HR_ORDER_HIGH,             HR_PLAY_ANY_FIVE,      {5, 7}, {0, 0}, HR_WILD_NONE,   true,  false,
                                  "high, with an eight-or-better low"},
    [HR_GAME_RAZZ]             = {"razz",             HR_ORDER_RAZZ,             HR_PLAY_ANY_FIVE,      {5, 7}, {0, 0}, HR_WILD_NONE,   false, false,
                                  "ace-to-five low of 5-7 cards; no straights or flushes"},
    [HR_GAME_DEUCE_TO_SEVEN]   = {"2-7",              HR_ORDER_DEUCE_TO_SEVEN,   HR_PLAY_ANY_FIVE,      {5, 5}, {0, 0}, HR_WILD_NONE,   false, false,
                                  "five-card low; the ace is high; straights and flushes count"},
    [HR_GAME_SHORT_DECK]       = {"short-deck",       HR_ORDER_SHORT_DECK,       HR_PLAY_ANY_FIVE,      {5, 7}, {2, 2}, HR_WILD_NONE,   false, true,
                                  "sixes and up; a flush beats a full house"},
    [HR_GAME_SHORT_DECK_TRIPS] = {"short-deck-trips", HR_ORDER_SHORT_DECK_TRIPS, HR_PLAY_ANY_FIVE,      {5, 7}, {2, 2}, HR_WILD_NONE,   false, true,
                                  "short-deck, but three of a kind beats a straight"},
    [HR_GAME_BADUGI]           = {"badugi",           HR_ORDER_BADUGI,           HR_PLAY_BADUGI,        {4, 5}, {0, 0}, HR_WILD_NONE,   false, false,
                                  "the most and lowest cards of different faces and suits"},
    [HR_GAME_JOKER]            = {"joker",            HR_ORDER_WILD,             HR_PLAY_WILD,          {5, 7}, {0, 0}, HR_WILD_JOKERS, false, false,
                                  "high, with two wild jokers (Jk) in the deck"},
    [HR_GAME_BUG]              = {"bug",              HR_ORDER_WILD,             HR_PLAY_WILD,          {5, 7}, {0, 0}, HR_WILD_BUG,    false, false,
                                  "one joker: an ace, or wild in straights and flushes"},
    [HR_GAME_DEUCES_WILD]      = {"deuces-wild",      HR_ORDER_WILD,             HR_PLAY_WILD,          {5, 7}, {0, 0}, HR_WILD_DEUCES, false, false,
                                  "high, with the deuces wild"},
    [HR_GAME_ACE_TO_SIX]       = {"ace-to-six",       HR_ORDER_ACE_TO_SIX,       HR_PLAY_ANY_FIVE,      {5, 5}, {0, 0}, HR_WILD_NONE,   false, false,
                                  "five-card low; the ace is low; straights and flushes count"},
    [HR_GAME_PARTIAL]          = {"partial",          HR_ORDER_PARTIAL,          HR_PLAY_ALL,           {1, 5}, {0, 0}, HR_WILD_NONE,   false, false,
                                  "1-5 cards; hands of different sizes can be compared"},
};
// clang-format on
