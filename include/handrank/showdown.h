/* Showdowns: who wins, why, and what each seat is paid. Only expected payouts allocate.
 *
 * Seats are places in the caller's array. A set of seats is a mask, whose bit i stands for place
 * i; errors and text count seats from 1. Structs that come in arrays end in `reserved` words for
 * later releases to use, so their size never changes. */
#ifndef HANDRANK_SHOWDOWN_H
#define HANDRANK_SHOWDOWN_H

#include <handrank/base.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Folded seats included. No deck serves this many hands. */
#define HR_MAX_SEATS 64

#define HR_MAX_BOARDS 8

/* Enough for any text of hr_explain_pot, with its NUL. */
#define HR_REASON_SIZE 320

/* Start from zero, as an initialiser does, and set what applies. */
typedef struct {
    const hr_card *cards;
    size_t card_count;    /* the same for all who have not folded, except in partial */
    uint64_t chips;       /* all that the player put in, over the whole hand */
    bool folded;          /* contests no pot; `cards` is not read */
    uint64_t reserved[2]; /* must be 0 */
} hr_player;

typedef struct {
    hr_rank rank;      /* 0 if folded or mucked, or for a lone hand that is not complete */
    hr_rank low_rank;  /* HR_NO_LOW without a low, as in all but hi-lo; 0 if folded or mucked */
    double share;      /* of the main pot, 0 to 1, before rounding to whole chips */
    uint64_t payout;   /* all that the seat takes from the table, `returned` included */
    uint64_t returned; /* the uncalled part of its bet */
    uint64_t reserved[2];
} hr_outcome;

typedef struct {
    uint64_t chips;       /* what its winners divide, after the rake */
    uint64_t seats;       /* who contests it */
    uint64_t winners;     /* never empty; in hi-lo games, of the high */
    uint64_t low_winners; /* empty if nobody has a low, and then `winners` take it all */
    uint64_t rake;        /* its part of the rake; 0 in the block of one of several boards */
    uint64_t reserved[1];
} hr_pot;

/* Settles a hand. `outcomes` and `pots` must each have room for `player_count` entries. Stores an
 * outcome for each player, the pots with the main pot first, and their number in `*pot_count`.
 * There is always a main pot, even without chips. `board_count` is 0 in a game without a board.
 *
 * 1. What the largest stake has above the second largest is uncalled, and is returned.
 * 2. Each different stake among the players still in closes a pot. Folded chips go into the pots
 *    as others do; any above the last such stake go into the last pot.
 * 3. A pot with a low is halved, and the high half gets the odd chip. Winners divide their part
 *    equally, and the chips left over go one each to the earliest seats; those of the low go first
 *    to seats that were not rounded up in the high. So list players from the button's left.
 *
 * A hand that has nothing to beat, as the other seats have all folded or mucked, need not be
 * complete. It may have no cards, or no board, or in a game without a board too few cards.
 *
 * The payouts sum to the chips put in. A sum past 64 bits is HR_ERROR_TOO_LARGE. A card outside
 * the deck is HR_ERROR_CARD, a card dealt twice HR_ERROR_REPEAT, and a wrong number of cards or
 * seats, or a table where all have folded, HR_ERROR_COUNT. `error->player` is then the seat at
 * fault, or 0 for the board, and the outputs are unchanged. */
HR_API hr_status hr_showdown(hr_game game, const hr_player *players, size_t player_count,
                             const hr_card *board, size_t board_count, hr_outcome *outcomes,
                             hr_pot *pots, size_t *pot_count, hr_error *error);

/* Who gets the chips that are left over when a pot is paid in parts: high and low, or boards. */
typedef enum {
    HR_ODD_CHIPS_SPREAD, /* no tied winner gets a second odd chip of a pot before each has one */
    HR_ODD_CHIPS_FIRST   /* every part starts again from the earliest seat, as online sites do */
} hr_odd_chips;

/* Start from `hr_pot_options options = {.size = sizeof options};`. */
typedef struct {
    size_t size;
    uint64_t antes; /* go into the main pot and are nobody's stake, as a big-blind ante is */
    size_t boards;  /* up to HR_MAX_BOARDS; 0 is the same as 1 */
    hr_odd_chips odd_chips;

    /* Comes out of the pots in proportion to their sizes, rounded by the largest remainder. An
     * uncalled bet is not raked. More than the pots hold is HR_ERROR_ARGUMENT. */
    uint64_t rake;

    /* The seats that stayed to the end and showed no cards; theirs are not read. Such a seat wins
     * only a pot that no shown hand contests. Two or more alone in a pot are HR_ERROR_COUNT, and
     * one that is also `folded` or not at the table is HR_ERROR_ARGUMENT. */
    uint64_t mucked;
} hr_pot_options;

/* hr_showdown with options, which may be NULL. The payouts sum to the chips and the antes, less the
 * rake.
 *
 * `board` holds the boards one after another, each of `board_count` cards. They may share cards
 * with each other. Each pot is divided equally among them, with odd chips to the earliest. With
 * several boards, `outcomes` and `pots` need room for `boards + 1` blocks of `player_count`
 * entries. Block 0 is the whole hand: all payouts, whole pots, their winners on any board, and
 * ranks of 0. Block b is board b alone, with its ranks and its part of each pot; hr_explain_pot
 * takes those. */
HR_API hr_status hr_showdown_with(hr_game game, const hr_player *players, size_t player_count,
                                  const hr_card *board, size_t board_count,
                                  const hr_pot_options *options, hr_outcome *outcomes, hr_pot *pots,
                                  size_t *pot_count, hr_error *error);

/* In `low_ranks`, a seat that has no low. */
#define HR_NO_OWN_LOW UINT64_MAX

/* The same from the caller's own ranks, for any game: the players' cards are not read. `ranks` has
 * a number for each seat, board after board, and the lowest wins. So has `low_ranks` in a split-pot
 * game; otherwise it is NULL. An outcome's rank is 1 plus the number of hands that beat it. */
HR_API hr_status hr_pay_pots(const hr_player *players, size_t player_count, const uint64_t *ranks,
                             const uint64_t *low_ranks, const hr_pot_options *options,
                             hr_outcome *outcomes, hr_pot *pots, size_t *pot_count,
                             hr_error *error);

/* Remembers the equities of heads-up all-ins from one call of hr_expected_payouts to the next, in
 * bounded memory. It serves every game, many threads may share it, and it never changes a result.
 */
typedef struct hr_payout_cache hr_payout_cache;
HR_API hr_status hr_payout_cache_create(hr_payout_cache **created, hr_error *error);
HR_API void hr_payout_cache_free(hr_payout_cache *cache); /* takes NULL */

/* Stores each seat's mean payout, in chips, over every way to finish the board, which may have 0, 3
 * or 4 cards so far. That is its uncalled bet, and its exact equity in each pot after the rake.
 * Shown hands that are outside a pot, and the cards of other boards, are dead. With no cards to
 * come, it is the payout of hr_showdown_with.
 *
 * The arguments and errors are those of hr_showdown_with, but at most 10 hands may be shown while
 * cards are to come. `cache` may be NULL. The call allocates memory, and starts no threads. */
HR_API hr_status hr_expected_payouts(hr_game game, const hr_player *players, size_t player_count,
                                     const hr_card *board, size_t board_count,
                                     const hr_pot_options *options, hr_payout_cache *cache,
                                     double *expected, hr_error *error);

/* Money is counted in whole chips of 10^-decimals, so with 2 decimals "10.42" is 1042 chips. */
#define HR_MAX_DECIMALS 9

/* Enough for any text of hr_format_amount, with its NUL. */
#define HR_AMOUNT_SIZE 24

/* Reads `length` bytes such as "10.42" or "7", exactly: digits and a point, with no currency or
 * separators. Other text, or an amount that is finer than a chip, is HR_ERROR_SYNTAX, and one past
 * 64 bits HR_ERROR_TOO_LARGE. */
HR_API hr_status hr_parse_amount(const char *text, size_t length, unsigned decimals,
                                 uint64_t *chips, hr_error *error);

/* Writes the chips with exactly so many decimals, or nothing for more than HR_MAX_DECIMALS. Works
 * as snprintf does. */
HR_API size_t hr_format_amount(uint64_t chips, unsigned decimals, char *text, size_t size);

/* Says why a pot of hr_showdown was won or split, from the outcomes of the same call: "a flush
 * beats a straight". As with snprintf, the text is cut to fit `size` and ends in a NUL, and the
 * result is its whole length. For one player's hand, see hr_describe and hr_best_cards. */
HR_API size_t hr_explain_pot(hr_game game, const hr_outcome *outcomes, size_t player_count,
                             const hr_pot *pot, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
