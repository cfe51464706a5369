/* Ranges, and each player's share of the pot over all deals or over a sample of them.
 * docs/equity.md gives the syntax of ranges. */
#ifndef HANDRANK_EQUITY_H
#define HANDRANK_EQUITY_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HR_MAX_COMBOS 1326    /* two cards out of 52 */
#define HR_STARTING_HANDS 169 /* the cells of the 13 x 13 grid */
#define HR_MAX_EQUITY_PLAYERS 10

typedef struct {
    hr_card cards[2]; /* the higher card number first */
    double weight;    /* above 0, and at most 1 */
} hr_combo;

/* Parses a hold'em or short-deck range, such as "QQ+, AKs, A5s-A2s:0.5", from `length` bytes of
 * UTF-8. Stores its combinations, highest cards first, and their number in `*count`. More than
 * `capacity` combinations give HR_ERROR_COUNT; HR_MAX_COMBOS is always enough. An error in the text
 * has its position in `error->column`. */
HR_API hr_status hr_parse_range(hr_game game, const char *text, size_t length, hr_combo *combos,
                                size_t capacity, size_t *count, hr_error *error);

/* The name of a cell of the grid, counted row by row: "AA", "AKs", "AQs" ... "22". Suited hands are
 * above the diagonal. Returns NULL if `index` is HR_STARTING_HANDS or more. */
HR_API const char *hr_starting_hand_name(size_t index);

typedef enum {
    /* Samples if `trials` or `target_error` is set. Otherwise exact if that is estimated to take
     * about a second or less on one core, and sampled if not. */
    HR_METHOD_AUTO,
    HR_METHOD_EXACT,
    HR_METHOD_SAMPLED
} hr_method;

/* Start from `hr_equity_options options = {.size = sizeof options};`. Zero is every other field's
 * default, and later releases add fields only at the end. */
typedef struct {
    size_t size;
    const hr_card *board; /* the 0 to 5 board cards dealt so far */
    size_t board_count;
    const hr_card *dead; /* cards that cannot be dealt */
    size_t dead_count;
    hr_method method;
    unsigned threads; /* at most this many; 0 for the cores that the process may use */

    /* Sampling ends after `trials` deals, or once no player's standard error is above
     * `target_error`, whichever comes first. If both are 0, it ends at an error of 0.0002 or after
     * a fixed amount of work. Setting either with HR_METHOD_EXACT gives HR_ERROR_ARGUMENT. */
    uint64_t trials;
    double target_error;
    uint64_t seed; /* gives the same result on any processor and any number of threads */

    /* Called on the caller's own thread, as work begins and then about 20 times a second, with the
     * fraction done, 0 to 1. Return non-zero to end the call with HR_ERROR_CANCELLED. */
    int (*progress)(void *context, double done);
    void *context;
} hr_equity_options;

typedef struct {
    double equity;         /* the mean share of the pot, 0 to 1, with deals weighted */
    double standard_error; /* of `equity`; 0 if exact */
    uint64_t wins;         /* unweighted count of deals that win the whole pot */
    uint64_t ties;         /* unweighted count of deals that win part of it */

    /* Hi-lo games only; 0 in the others. The two equities add up to `equity`: where nobody has a
     * low, the whole pot counts as high. */
    double high_equity, low_equity;
    uint64_t high_wins, high_ties; /* deals with the best high: alone, and tied */
    uint64_t low_wins, low_ties;
} hr_player_equity;

typedef struct {
    hr_method method; /* the one that was used: never HR_METHOD_AUTO */
    uint64_t deals;   /* all that are possible, or the number sampled */
    hr_player_equity players[HR_MAX_EQUITY_PLAYERS];
} hr_equity_result;

/* Computes the equities of 2 to 10 players, each given as a NUL-terminated string. In hold'em and
 * short deck that is a range. In other games it is "random" or a hand, where each "x" is an unknown
 * card, as in "AsAdxx". Omaha takes either. A deal's weight is the product of its holdings'
 * weights. `options` may be NULL.
 *
 * An error in a player's text sets `error->player` and `error->column`. If every deal would need a
 * card twice, the result is HR_ERROR_NO_DEAL. If the deals are too many to count, it is
 * HR_ERROR_TOO_LARGE. The call frees all its memory and ends its threads before it returns. */
HR_API hr_status hr_equity(hr_game game, const char *const *players, size_t player_count,
                           const hr_equity_options *options, hr_equity_result *result,
                           hr_error *error);

/* Like hr_equity, for hold'em or short-deck ranges in the form that hr_parse_range stores: player i
 * has `counts[i]` combinations at `ranges[i]`. If a combination is listed twice, its last weight
 * counts. */
HR_API hr_status hr_equity_of_combos(hr_game game, const hr_combo *const *ranges,
                                     const size_t *counts, size_t player_count,
                                     const hr_equity_options *options, hr_equity_result *result,
                                     hr_error *error);

/* The index of two cards in an array of HR_MAX_COMBOS numbers: higher * (higher - 1) / 2 + lower.
 * Returns HR_MAX_COMBOS if they are not two different cards. */
HR_API size_t hr_combo_index(hr_card one, hr_card other);

/* Each holding's equity against the other players' ranges, in hold'em or short deck. Every array
 * has HR_MAX_COMBOS numbers for each player, ordered by hr_combo_index. A weight is 0, or from 1e-9
 * to 1. The equity is NaN for a holding that is impossible or was never sampled. `frequencies` gets
 * the chance that the player has each holding, given the other ranges, and `method` the method that
 * was used. Those two and `options` may be NULL. */
HR_API hr_status hr_holding_equities(hr_game game, const double *weights, size_t player_count,
                                     const hr_equity_options *options, double *equities,
                                     double *frequencies, hr_method *method, hr_error *error);

/* For each of the HR_MAX_COMBOS holdings, the fraction of a range that it beats on a board of 3 to
 * 5 cards, with no further cards dealt. Ties count as half. The result is NaN for a holding that
 * blocks the whole range or shares a card with the board. Weights must be finite and not negative;
 * NULL stands for a random hand. */
HR_API hr_status hr_holding_strengths(hr_game game, const hr_card *board, size_t board_count,
                                      const double *weights, double *strengths, hr_error *error);

/* The equities in each of `rows` deals. A row is each player's `hand_count` cards and then a board
 * of 0 to 5. Stores `players` equities for each row, and NaN for an invalid row. A single player
 * plays against one random hand. Hold'em and short deck are always exact; in other games each row
 * is computed as by hr_equity, and any sample is seeded from `seed` and the row's cards. The
 * options may have dead cards, but no board. */
HR_API hr_status hr_equity_batch(hr_game game, const hr_card *cards, size_t players,
                                 size_t hand_count, size_t board_count, size_t rows,
                                 const hr_equity_options *options, double *equities,
                                 hr_error *error);

/* The exact equity of every starting hand against every other, in hold'em or short deck. Stores
 * HR_STARTING_HANDS rows of HR_STARTING_HANDS numbers, in the order of hr_starting_hand_name. Each
 * is the equity of the row's hand against the column's, or NaN if the two cannot be dealt together.
 * `options` may be NULL. Options that ask for sampling give HR_ERROR_ARGUMENT. */
HR_API hr_status hr_equity_matrix(hr_game game, const hr_equity_options *options, double *equities,
                                  hr_error *error);

#ifdef __cplusplus
}
#endif

#endif
