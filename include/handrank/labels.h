/* Labels such as "top pair" and "flush draw". docs/labels.md defines them. */
#ifndef HANDRANK_LABELS_H
#define HANDRANK_LABELS_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the hole cards add to the board. Later releases add values only at the end. */
typedef enum {
    HR_MADE_UNLABELLED, /* the row is invalid, has no board, or is Omaha */
    HR_MADE_STRAIGHT_FLUSH,
    HR_MADE_FOUR_OF_A_KIND,
    HR_MADE_FULL_HOUSE,
    HR_MADE_FLUSH,
    HR_MADE_STRAIGHT,
    HR_MADE_SET,
    HR_MADE_TRIPS,
    HR_MADE_TWO_PAIR,
    HR_MADE_OVERPAIR,
    HR_MADE_TOP_PAIR,
    HR_MADE_POCKET_PAIR_BELOW_TOP,
    HR_MADE_SECOND_PAIR,
    HR_MADE_THIRD_PAIR,
    HR_MADE_LOW_PAIR,
    HR_MADE_ACE_HIGH,
    HR_MADE_KING_HIGH,
    HR_MADE_NOTHING
} hr_made_label;

typedef enum {
    HR_DRAW_UNLABELLED, /* in the same cases as HR_MADE_UNLABELLED */
    HR_DRAW_COMBO,
    HR_DRAW_FLUSH,
    HR_DRAW_STRAIGHT,
    HR_DRAW_GUTSHOT,
    HR_DRAW_BACKDOOR_FLUSH,
    HR_DRAW_NONE
} hr_draw_label;

/* Names such as "top pair" and "flush draw". NULL for an unlabelled or unknown value. */
HR_API const char *hr_made_name(hr_made_label made);
HR_API const char *hr_draw_name(hr_draw_label draw);

/* How paired, suited and connected a board is: the largest number of its cards that share a face,
 * that share a suit, and that have different faces within one straight. For 9h Ts 2c these are 1, 1
 * and 2. */
typedef struct {
    uint8_t same_face, same_suit, in_straight;
} hr_texture;

/* Labels `rows` rows, each a hand and then a board of 0, 3, 4 or 5 cards, in hold'em, short deck or
 * Omaha. Each output has one value per row. Pass NULL for an output to skip its work.
 *
 *   made, draws     an hr_made_label and an hr_draw_label; 0 in Omaha
 *   nut_ranks       1 plus the number of better ranks that two unseen cards make with the board
 *   textures        the board's hr_texture
 *   starting_hands  the index for hr_starting_hand_name; HR_STARTING_HANDS in Omaha
 *
 * Without a board, every output but the starting hand is 0. An invalid row gets the starting hand
 * HR_STARTING_HANDS, and 0 elsewhere. Returns the number of invalid rows. If the game or the sizes
 * are not supported, every row is invalid. */
HR_API size_t hr_label_batch(hr_game game, const hr_card *cards, size_t hand_count,
                             size_t board_count, size_t rows, uint8_t *made, uint8_t *draws,
                             uint16_t *nut_ranks, hr_texture *textures, uint8_t *starting_hands);

#ifdef __cplusplus
}
#endif

#endif
