/* One played hand, whatever its format. A reader fills it through the calls below, check_hand tests
 * it against itself, and settle.h adds what the rules pay. */
#pragma once

#include "lib/core/fault.h"
#include "lib/core/games.h"
#include "lib/text/lines.h"
#include "rows/history/money.h"

enum {
    MAX_HISTORY_SEATS = 23, /* as many as one deck serves in hold'em */
    MAX_HISTORY_BOARDS = 4,
    MAX_PLAYER_BYTES = 256, /* of a player's name or a hand's id */
    MAX_HAND_BYTES = 1024 * 1024,
    UNKNOWN_CARD = UINT8_MAX
};

typedef struct {
    hr_card at[HR_MAX_HAND];
    uint8_t count;
} dealt_cards;

typedef struct {
    span name;
    unsigned number;
    unsigned folded;   /* the betting round of the fold, from 1, or 0 */
    dealt_cards cards; /* those that the file shows */
    bool is_dealt_in;
    bool has_mucked;    /* sites muck only losing hands, so any known cards are still checked */
    bool has_forfeited; /* mucked by choice, whatever the cards */

    money stack;      /* or NO_MONEY */
    money put_in;     /* in all, less what was returned */
    money ante, dead; /* the parts of that which are no bet; `dead` is for missed blinds */
    money in_round;   /* the player's bet in this betting round */
    money won, cashed_out;
    money due, expected; /* or NO_MONEY */
} played_seat;

typedef enum { FAMILY_BOARD, FAMILY_STUD, FAMILY_DRAW } game_family;

typedef struct {
    const char *name; /* in a format's own words */
    hr_game game;
    game_family family;
    unsigned cards; /* in a player's hand at the showdown */
} poker_variant;

typedef enum { HAND_GOOD, HAND_BAD, HAND_CUT_OFF, HAND_CANCELLED } hand_state;
typedef enum { AUDIT_OK, AUDIT_WRONG, AUDIT_UNKNOWN, AUDIT_KINDS } audit_result;

typedef struct {
    hand_state state;
    const char *start; /* of its first line */
    const char *place; /* in the text: the line being read, or where the fault is */

    const char *site;
    span id;
    char time[32];    /* ISO 8601, or empty */
    char currency[4]; /* empty for chips */
    poker_variant variant;
    money big_blind;
    span fingerprint; /* text that, with the site and the id, tells this hand from any other */
    unsigned button;  /* the seat's number, or 0 if the first seat acts first */

    unsigned round;           /* of betting, from 1 */
    unsigned last_acted;      /* the round of the last action */
    unsigned first_all_in;    /* the round, or 0 */
    unsigned board_at_all_in; /* how many cards were out then */
    size_t board_count;
    dealt_cards boards[MAX_HISTORY_BOARDS];

    money added;     /* to the pot by the house */
    money total_pot; /* before the rake; NO_MONEY if the file does not say */
    money rake;      /* with all other fees; NO_MONEY until it is known */
    money tax;       /* a part of that which GGPoker lists, but does not always take */
    bool states_winnings;
    bool antes_are_dead; /* even a player who could not pay a whole ante may win them all */
    bool is_unfinished;  /* the record stops before the hand does, as PHH allows */
    bool is_adjusted;    /* `expected` is a mean over the cards that could have come */
    audit_result audit;

    /* start_hand clears only what stands above this line. */
    size_t seat_count;
    played_seat seats[MAX_HISTORY_SEATS];
    hr_fault fault;
    char decoded_names[MAX_HISTORY_SEATS][MAX_PLAYER_BYTES]; /* where a format has escapes */
} played_hand;

void start_hand(played_hand *hand, const char *site, const char *start);

/* Makes the hand bad at its `place`, unless it is so already. Returns false. */
bool refuse_hand(played_hand *hand, const char *format, ...) HR_PRINTF(2);

/* The same, for the faults that several formats share. */
bool refuse_unknown_game(played_hand *hand);
bool refuse_unknown_line(played_hand *hand);
bool refuse_long_hand(played_hand *hand);

/* Starts a line: makes it the place, and refuses one that is too long. */
static inline bool start_line(played_hand *hand, span text) {
    hand->place = text.at;
    return span_length(text) <= MAX_LINE_BYTES ||
           refuse_hand(hand, "the line is longer than 64 KiB");
}

/* Says that the hand's text stops too soon, or with `at_start`, begins too late. */
void cut_off_hand(played_hand *hand, bool at_start);

/* NULL, with the hand refused, if it is past a limit or the name or the seat is taken. */
played_seat *add_seat(played_hand *hand, unsigned number, span name, money stack);

/* Ends the betting round, if that one is later. */
void start_round(played_hand *hand, unsigned round);

void post_ante(played_hand *hand, played_seat *seat, money amount);
void post_dead_blind(played_hand *hand, played_seat *seat, money amount);
/* A blind, check, call, bet or raise, after which the player's bet in this round is `total`. */
void bet_to(played_hand *hand, played_seat *seat, money total);
void fold(played_hand *hand, played_seat *seat);
void return_bet(played_hand *hand, played_seat *seat, money amount);

/* The calls above see when a stack is used up. This is for a file that says so, as at a cap. */
void go_all_in(played_hand *hand);

/* Appends a card as "Ah", "10♥" or "??". False also if the list is full. */
bool take_card(span *text, dealt_cards *cards);

/* In any order, as GGPoker may sort a flop when it repeats it. */
bool begins_with(const dealt_cards *cards, const dealt_cards *first);

/* Sets a board to all of its cards so far, and for a flop, turn or river starts that round. */
void set_board(played_hand *hand, size_t index, dealt_cards cards);

/* Whether the file shows every card that the player had at the end. */
bool has_known_cards(const played_hand *hand, const played_seat *seat);

/* What the largest bet has above the second largest, and whose it is. Needs a seat. */
money uncalled_bet(played_hand *hand, played_seat **bettor);

/* The last step of reading. Returns an uncalled bet that the file does not, and refuses a hand
 * whose chips or cards do not add up. */
void check_hand(played_hand *hand);
