/* What a rank means: its category, its words and the cards that make it.
 *
 * A hi-lo game's low is a razz rank: describe it with HR_GAME_RAZZ. Calls that write text work as
 * snprintf does: the text is cut to fit `size` and ends in a NUL, and the result is its whole
 * length. */
#ifndef HANDRANK_DESCRIBE_H
#define HANDRANK_DESCRIBE_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Enough for any text of hr_describe or hr_explain, with its NUL. */
#define HR_TEXT_SIZE 128

/* Games order these differently: compare ranks, never categories. */
typedef enum {
    HR_CATEGORY_INVALID,
    HR_CATEGORY_HIGH_CARD,
    HR_CATEGORY_PAIR,
    HR_CATEGORY_TWO_PAIR,
    HR_CATEGORY_THREE_OF_A_KIND,
    HR_CATEGORY_STRAIGHT,
    HR_CATEGORY_FLUSH,
    HR_CATEGORY_FULL_HOUSE,
    HR_CATEGORY_FOUR_OF_A_KIND,
    HR_CATEGORY_STRAIGHT_FLUSH,
    HR_CATEGORY_ONE_CARD, /* this and the next three are badugi's */
    HR_CATEGORY_TWO_CARDS,
    HR_CATEGORY_THREE_CARDS,
    HR_CATEGORY_FOUR_CARDS
} hr_category;

/* HR_CATEGORY_INVALID for a rank that the game does not have. */
HR_API hr_category hr_rank_category(hr_game game, hr_rank rank);

/* "two pair", or "invalid". */
HR_API const char *hr_category_name(hr_category category);

/* "pair of nines, with king, seven and four kickers". No two ranks of a game read the same.
 * HR_NO_LOW is "no low", and any other rank that the game does not have is "invalid". */
HR_API size_t hr_describe(hr_game game, hr_rank rank, char *text, size_t size);

/* What decides between two ranks, given in either order:
 * "both have a pair of nines; king kicker beats queen". */
HR_API size_t hr_explain(hr_game game, hr_rank first, hr_rank second, char *text, size_t size);

/* Stores the cards that play, in display order: sets before kickers, high before low. Returns
 * their number: 5, or 1 to 4 in badugi, or 0 for an invalid hand. */
HR_API size_t hr_best_cards(hr_game game, const hr_card *hand, size_t hand_count,
                            const hr_card *board, size_t board_count, hr_card best[5]);

/* The same for the low of a hi-lo game; 0 also when there is no low. */
HR_API size_t hr_best_low_cards(hr_game game, const hr_card *hand, size_t hand_count,
                                const hr_card *board, size_t board_count, hr_card best[5]);

#ifdef __cplusplus
}
#endif

#endif
