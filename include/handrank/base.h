/* The types that every part of handrank shares: cards, ranks, games and errors. */
#ifndef HANDRANK_BASE_H
#define HANDRANK_BASE_H

#include <stddef.h>
#include <stdint.h>

/* On Windows, define HR_STATIC to link with the static library. */
#if defined(_WIN32) && defined(HR_BUILDING)
#define HR_API __declspec(dllexport)
#elif defined(_WIN32) && !defined(HR_STATIC)
#define HR_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HR_API __attribute__((visibility("default")))
#else
#define HR_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A card is 4 * face + suit. Faces run from 0 (deuce) to 12 (ace), and the suits c, d, h and s are
 * 0 to 3. So 2c is 0 and As is 51. */
typedef uint8_t hr_card;

/* The joker, valid only in HR_GAME_BUG and HR_GAME_JOKER. The latter has a second joker, HR_JOKER +
 * 1. */
#define HR_JOKER 52

/* A hand's strength: 1 is the best hand of its game, equal hands have equal ranks, and 0 means
 * invalid. */
typedef uint16_t hr_rank;

/* The low rank of a valid hi-lo hand that has no qualifying low. It loses to any low. */
#define HR_NO_LOW 65535

typedef enum {
    HR_GAME_HIGH,             /* best five of 5-7; A-2-3-4-5 is the lowest straight */
    HR_GAME_CONTEST,          /* five cards; the ace is only high (UVa 10315) */
    HR_GAME_HOLDEM,           /* two cards and a board of 3-5 */
    HR_GAME_OMAHA,            /* 4-6 cards and a board of 3-5; uses exactly two of the cards */
    HR_GAME_OMAHA8,           /* Omaha, with an eight-or-better low */
    HR_GAME_STUD8,            /* best five of 5-7, with an eight-or-better low */
    HR_GAME_RAZZ,             /* best five of 5-7; ace-to-five low */
    HR_GAME_DEUCE_TO_SEVEN,   /* five cards; HR_GAME_CONTEST reversed */
    HR_GAME_SHORT_DECK,       /* sixes and up; a flush beats a full house */
    HR_GAME_SHORT_DECK_TRIPS, /* the same, and three of a kind beats a straight */
    HR_GAME_BADUGI,           /* best of 4 or 5 cards */
    HR_GAME_JOKER,            /* best five of 5-7, with two wild jokers in the deck */
    HR_GAME_BUG,              /* one joker: an ace, unless it completes a straight or a flush */
    HR_GAME_DEUCES_WILD,      /* best five of 5-7 */
    HR_GAME_ACE_TO_SIX, /* five cards; lowest wins, the ace is low, straights and flushes count */
    HR_GAME_PARTIAL     /* 1-5 cards; hands of different sizes can be compared */
} hr_game;

/* Later releases may add statuses: treat any value but HR_OK as a failure. */
typedef enum {
    HR_OK,
    HR_ERROR_ARGUMENT,  /* an unknown game, a null pointer, an option out of range */
    HR_ERROR_SYNTAX,    /* text that cannot be read */
    HR_ERROR_CARD,      /* a card outside the game's deck */
    HR_ERROR_REPEAT,    /* a card dealt twice */
    HR_ERROR_COUNT,     /* too few or too many cards or players */
    HR_ERROR_NO_DEAL,   /* the ranges leave no possible deal */
    HR_ERROR_TOO_LARGE, /* a sum or a count would not fit 64 bits, or sampling found no deal */
    HR_ERROR_RESOURCES, /* no memory, or no thread */
    HR_ERROR_CANCELLED  /* the caller asked to stop */
} hr_status;

/* Functions that return an hr_status fill this in when they fail. Pass NULL if you do not need the
 * details. */
typedef struct {
    hr_status status;
    size_t column;     /* position in the input text, in characters from 1; or 0 */
    size_t player;     /* the seat that caused the error, from 1; or 0 */
    char message[256]; /* one human-readable line of UTF-8; its wording may change */
} hr_error;

/* The library's version, such as "0.3.0". */
HR_API const char *hr_version(void);

/* The XXH3-64 hash of the look-up tables. Equal tables have the same hash on every platform. */
HR_API uint64_t hr_table_fingerprint(void);

/* The game's name on the command line, such as "holdem", or NULL for an unknown game. */
HR_API const char *hr_game_name(hr_game game);

/* Finds the game that has this name. */
HR_API hr_status hr_parse_game(const char *name, hr_game *game, hr_error *error);

/* The number of ranks in the game, which is also its worst rank. 0 for an unknown game. */
HR_API hr_rank hr_rank_count(hr_game game);

#ifdef __cplusplus
}
#endif

#endif
