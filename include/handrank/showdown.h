/* Showdowns: who wins, why, and what each seat is paid. Only hr_expected_payouts and its cache
 * allocate memory.
 *
 * A seat is an index into the caller's array of players. A set of seats is a bit mask, in which bit
 * i stands for index i. Errors and text count seats from 1. Structs that are used in arrays end in
 * `reserved` words for later releases, so their size never changes. */
#ifndef HANDRANK_SHOWDOWN_H
#define HANDRANK_SHOWDOWN_H

#include <handrank/base.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Counts folded seats too, so it is more than the number of hands in any deck. */
#define HR_MAX_SEATS 64

#define HR_MAX_BOARDS 8

/* Enough for any text of hr_explain_pot, with its NUL. */
#define HR_REASON_SIZE 320

/* Zero-initialise this, then set the fields that you need. */
typedef struct {
    const hr_card *cards;
    size_t card_count;    /* the same for all who have not folded, except in partial */
    uint64_t chips;       /* the total that the player put in during the hand */
    bool folded;          /* cannot win a pot; `cards` is not read */
    uint64_t reserved[2]; /* must be 0 */
} hr_player;

typedef struct {
    hr_rank rank;      /* 0 if folded or mucked, or if the hand is incomplete */
    hr_rank low_rank;  /* HR_NO_LOW if no low or not hi-lo; 0 if folded or mucked */
    double share;      /* of the main pot, 0 to 1, before rounding to whole chips */
    uint64_t payout;   /* the total that the seat receives, including `returned` */
    uint64_t returned; /* the uncalled part of its bet */
    uint64_t reserved[2];
} hr_outcome;

typedef struct {
    uint64_t chips;       /* what its winners divide, after the rake */
    uint64_t seats;       /* the seats that are eligible to win it */
    uint64_t winners;     /* never empty; in hi-lo games, the winners of the high half */
    uint64_t low_winners; /* empty if nobody has a low, and then `winners` take it all */
    uint64_t rake;        /* its part of the rake; 0 in per-board results */
    uint64_t reserved[1];
} hr_pot;

/* Finds the winners and pays the pots. `outcomes` and `pots` must each have room for `player_count`
 * entries. Stores an outcome for each player, the pots (main pot first), and their number in
 * `*pot_count`. There is always a main pot, even without chips. `board_count` is 0 in a game
 * without a board.
 *
 * 1. The part of the largest stake above the second largest is uncalled, and is returned.
 * 2. There is one pot for each distinct stake among the players who have not folded. Stakes of 50,
 *    150 and 150 make a main pot of 150 and a side pot of 200. Folded players' chips fill the pots
 *    in the same way, and any excess goes into the last pot.
 * 3. In hi-lo, a pot with a low is halved, and the high half gets the odd chip.
 * 4. Tied winners share equally, and leftover chips go one each to the earliest seats, so list the
 *    players starting from the left of the button. In a low half, they go first to seats that did
 *    not get a leftover chip in the high half.
 *
 * If all other seats have folded or mucked, the remaining hand need not be complete. It may have no
 * cards or no board, or in a game without a board too few cards.
 *
 * The payouts add up to the chips put in. The errors are:
 * - HR_ERROR_TOO_LARGE: the total does not fit in 64 bits.
 * - HR_ERROR_CARD: a card is outside the deck.
 * - HR_ERROR_REPEAT: a card is dealt twice.
 * - HR_ERROR_COUNT: the number of cards or seats is wrong, or every player has folded.
 * After an error the outputs are unchanged, and `error->player` is the seat that caused it, or 0
 * for the board. */
HR_API hr_status hr_showdown(hr_game game, const hr_player *players, size_t player_count,
                             const hr_card *board, size_t board_count, hr_outcome *outcomes,
                             hr_pot *pots, size_t *pot_count, hr_error *error);

/* Who gets the leftover chips when a pot is divided between high and low, or between boards. */
typedef enum {
    HR_ODD_CHIPS_SPREAD, /* no tied winner gets a second one from a pot until each has one */
    HR_ODD_CHIPS_FIRST   /* the earliest seats, in each half and on each board */
} hr_odd_chips;

/* Start from `hr_pot_options options = {.size = sizeof options};`. */
typedef struct {
    size_t size;
    uint64_t antes; /* dead money for the main pot, such as a big-blind ante */
    size_t boards;  /* up to HR_MAX_BOARDS; 0 is the same as 1 */
    hr_odd_chips odd_chips;

    /* Taken from the pots in proportion to their sizes, rounded by the largest remainder method. An
     * uncalled bet is not raked. A rake larger than the pots gives HR_ERROR_ARGUMENT. */
    uint64_t rake;

    /* The seats that stayed to the end but showed no cards. Their `cards` are not read. Such a seat
     * wins a pot only if no shown hand is eligible for it. A pot with several mucked seats and no
     * shown hand gives HR_ERROR_COUNT. A seat that is also `folded`, or is beyond `player_count`,
     * gives HR_ERROR_ARGUMENT. */
    uint64_t mucked;
} hr_pot_options;

/* hr_showdown with options, which may be NULL. The payouts add up to the chips plus the antes,
 * minus the rake.
 *
 * `board` holds the boards one after another, each of `board_count` cards. They may share cards
 * with each other. Each pot is divided equally among the boards, with odd chips to the earliest.
 *
 * With several boards, `outcomes` and `pots` need room for `boards + 1` blocks of `player_count`
 * entries. Block 0 has the totals: the full payouts, the whole pots, every seat that won on any
 * board, and ranks of 0. Block b has the results for board b alone: its ranks and its part of each
 * pot. Pass one of these per-board blocks to hr_explain_pot. */
HR_API hr_status hr_showdown_with(hr_game game, const hr_player *players, size_t player_count,
                                  const hr_card *board, size_t board_count,
                                  const hr_pot_options *options, hr_outcome *outcomes, hr_pot *pots,
                                  size_t *pot_count, hr_error *error);

/* In `low_ranks`, a seat that has no low. */
#define HR_NO_OWN_LOW UINT64_MAX

/* Like hr_showdown_with, but uses ranks that the caller supplies, so it works for any game. The
 * players' cards are not read. `ranks` has a number for each seat, and the lowest wins. With
 * several boards, it has all the seats for the first board, then all for the second, and so on.
 * `low_ranks` has the same layout in a hi-lo game, and is NULL otherwise. The rank in each outcome
 * is 1 plus the number of hands that beat it. */
HR_API hr_status hr_pay_pots(const hr_player *players, size_t player_count, const uint64_t *ranks,
                             const uint64_t *low_ranks, const hr_pot_options *options,
                             hr_outcome *outcomes, hr_pot *pots, size_t *pot_count,
                             hr_error *error);

/* A bounded cache of the equities of two-player all-ins, for repeated calls of hr_expected_payouts.
 * One cache works for all games, threads may share it, and it never changes a result. */
typedef struct hr_payout_cache hr_payout_cache;
HR_API hr_status hr_payout_cache_create(hr_payout_cache **created, hr_error *error);
HR_API void hr_payout_cache_free(hr_payout_cache *cache); /* accepts NULL */

/* Stores each seat's mean payout, in chips, over every way to complete the board, which may have 0,
 * 3 or 4 cards so far. This is the seat's uncalled bet plus its exact equity in each pot after the
 * rake. Cards on other boards cannot be dealt, nor can those of any shown hand, even one that is
 * not eligible for the pot. If the board is complete, the result is the payout of hr_showdown_with.
 *
 * The arguments and errors are those of hr_showdown_with, but at most 10 hands may be shown if the
 * board is incomplete. `cache` may be NULL. The function allocates memory, and starts no
 * threads. */
HR_API hr_status hr_expected_payouts(hr_game game, const hr_player *players, size_t player_count,
                                     const hr_card *board, size_t board_count,
                                     const hr_pot_options *options, hr_payout_cache *cache,
                                     double *expected, hr_error *error);

/* Money is counted in whole chips of 10^-decimals, so with 2 decimals "10.42" is 1042 chips. */
#define HR_MAX_DECIMALS 9

/* Enough for any text of hr_format_amount, with its NUL. */
#define HR_AMOUNT_SIZE 24

/* Parses `length` bytes such as "10.42" or "7", without rounding. Only digits and a decimal point
 * are allowed. Other text, or a fraction of a chip, gives HR_ERROR_SYNTAX. An amount that does not
 * fit in 64 bits gives HR_ERROR_TOO_LARGE. */
HR_API hr_status hr_parse_amount(const char *text, size_t length, unsigned decimals,
                                 uint64_t *chips, hr_error *error);

/* Writes the amount with exactly `decimals` decimal places, and works like snprintf. The text is
 * empty if `decimals` is above HR_MAX_DECIMALS. */
HR_API size_t hr_format_amount(uint64_t chips, unsigned decimals, char *text, size_t size);

/* Explains why a pot was won or split, as in "a flush beats a straight". `pot` and `outcomes` must
 * come from the same call of hr_showdown. Like snprintf, it truncates the text to fit `size`, ends
 * it with a NUL, and returns the untruncated length. To describe one player's hand, see hr_describe
 * and hr_best_cards. */
HR_API size_t hr_explain_pot(hr_game game, const hr_outcome *outcomes, size_t player_count,
                             const hr_pot *pot, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
