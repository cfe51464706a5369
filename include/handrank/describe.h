/* Describing a hand: its category, its name in words, and its best cards.
 *
 * The low of a hi-lo game is a razz rank, so describe it with HR_GAME_RAZZ. Functions that write
 * text work like snprintf: they truncate the text to fit `size`, end it with a NUL, and return the
 * untruncated length. */
#ifndef HANDRANK_DESCRIBE_H
#define HANDRANK_DESCRIBE_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Enough for any text of hr_describe or hr_explain, with its NUL. */
#define HR_TEXT_SIZE 128

/* The order of categories depends on the game, so compare ranks, never categories. */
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
    HR_CATEGORY_FOUR_CARDS,
    HR_CATEGORY_FIVE_OF_A_KIND
} hr_category;

/* HR_CATEGORY_INVALID for a rank that the game does not have. */
HR_API hr_category hr_rank_category(hr_game game, hr_rank rank);

/* A name such as "two pair", or "invalid". */
HR_API const char *hr_category_name(hr_category category);

/* Writes text such as "pair of nines, with king, seven and four kickers". Every rank of a game has
 * a different description. HR_NO_LOW gives "no low", and any other rank that the game does not have
 * gives "invalid". */
HR_API size_t hr_describe(hr_game game, hr_rank rank, char *text, size_t size);

/* Explains why one rank beats or ties the other, as in "both have a pair of nines; king kicker
 * beats queen". The ranks may be in either order. */
HR_API size_t hr_explain(hr_game game, hr_rank first, hr_rank second, char *text, size_t size);

/* Stores the cards that make the best hand, in display order: matched cards before kickers, high
 * before low, and a wild card in the place of the card that it stands for. Returns their number,
 * which is 5, or possibly fewer in badugi and partial, or 0 for an invalid hand. */
HR_API size_t hr_best_cards(hr_game game, const hr_card *hand, size_t hand_count,
                            const hr_card *board, size_t board_count, hr_card best[5]);

/* Like hr_best_cards, for the low of a hi-lo game. Also returns 0 if there is no low. */
HR_API size_t hr_best_low_cards(hr_game game, const hr_card *hand, size_t hand_count,
                                const hr_card *board, size_t board_count, hr_card best[5]);

#ifdef __cplusplus
}
#endif

#endif
