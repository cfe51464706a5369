/* What the hole cards add to the board. Each rule overrides those that are worked out before it. */
#include "lib/labels/lanes.h"

#include <string.h>

const char *hr_made_name(hr_made_label made) {
    static const char *const names[HR_MADE_COUNT] = {[HR_MADE_STRAIGHT_FLUSH] = "straight flush",
                                                     [HR_MADE_FOUR_OF_A_KIND] = "four of a kind",
                                                     [HR_MADE_FULL_HOUSE] = "full house",
                                                     [HR_MADE_FLUSH] = "flush",
                                                     [HR_MADE_STRAIGHT] = "straight",
                                                     [HR_MADE_SET] = "set",
                                                     [HR_MADE_TRIPS] = "trips",
                                                     [HR_MADE_TWO_PAIR] = "two pair",
                                                     [HR_MADE_OVERPAIR] = "overpair",
                                                     [HR_MADE_TOP_PAIR] = "top pair",
                                                     [HR_MADE_POCKET_PAIR_BELOW_TOP] =
                                                         "pocket pair below top",
                                                     [HR_MADE_SECOND_PAIR] = "second pair",
                                                     [HR_MADE_THIRD_PAIR] = "third pair",
                                                     [HR_MADE_LOW_PAIR] = "low pair",
                                                     [HR_MADE_ACE_HIGH] = "ace high",
                                                     [HR_MADE_KING_HIGH] = "king high",
                                                     [HR_MADE_NOTHING] = "nothing"};
    return (unsigned)made < HR_MADE_COUNT ? names[made] : NULL;
}

/* One row. Faces are bits. */
typedef struct {
    hr_lane higher, lower; /* the hole cards' faces */
    hr_lane board, paired; /* the faces that the board has, and has more than once */
    hr_lane category;
} hand_on_board;

HR_INLINE hr_lane faces_above(hr_lane face) {
    return (hr_lane)(-2 * face);
}

HR_INLINE hr_lane label_high_card(hand_on_board hand) {
    const hr_lane is_ace = hr_mask_if(hand.higher == 1 << HR_ACE);
    const hr_lane is_king = hr_mask_if(hand.higher == 1 << (HR_ACE - 1));
    return hr_pick(is_ace, HR_MADE_ACE_HIGH, hr_pick(is_king, HR_MADE_KING_HIGH, HR_MADE_NOTHING));
}

/* By how many of the board's faces are above the pair. */
HR_INLINE hr_lane label_pair(hr_lane above, hr_lane is_pocket) {
    const hr_lane but_one = hr_without_lowest(above);
    hr_lane label =
        hr_pick(hr_mask_if(hr_without_lowest(but_one) == 0), HR_MADE_THIRD_PAIR, HR_MADE_LOW_PAIR);
    label = hr_pick(hr_mask_if(but_one == 0),
                    hr_pick(is_pocket, HR_MADE_POCKET_PAIR_BELOW_TOP, HR_MADE_SECOND_PAIR), label);
    return hr_pick(hr_mask_if(above == 0), hr_pick(is_pocket, HR_MADE_OVERPAIR, HR_MADE_TOP_PAIR),
                   label);
}

/* For a hand of one pair or two. A pair plays unless two pairs are above it. */
HR_INLINE hr_lane label_pairs(hand_on_board hand, hr_lane otherwise) {
    const hr_lane is_pocket = hr_mask_if(hand.higher == hand.lower);
    const hr_lane higher_pairs = is_pocket | hr_mask_if((hand.higher & hand.board) != 0);
    const hr_lane lower_pairs = hr_mask_if((hand.lower & hand.board) != 0);
    const hr_lane above = faces_above(hr_pick(higher_pairs, hand.higher, hand.lower));
    const hr_lane one_plays =
        (higher_pairs | lower_pairs) & hr_mask_if(hr_without_lowest(hand.paired & above) == 0);
    const hr_lane both_play =
        higher_pairs & lower_pairs & hr_mask_if((hand.paired & faces_above(hand.lower)) == 0);
    return hr_pick(both_play, HR_MADE_TWO_PAIR,
                   hr_pick(one_plays, label_pair(hand.board & above, is_pocket), otherwise));
}

/* For three of a kind, which may be the board's. */
HR_INLINE hr_lane label_three(hand_on_board hand, hr_lane otherwise) {
    const hr_lane has_one = hr_mask_if(((hand.higher | hand.lower) & hand.paired) != 0);
    return hr_pick(hr_mask_if(hand.higher == hand.lower), HR_MADE_SET,
                   hr_pick(has_one, HR_MADE_TRIPS, otherwise));
}

/* From a straight up, the labels are the categories in reverse order. */
enum { LABEL_PLUS_CATEGORY = HR_MADE_STRAIGHT + HR_CATEGORY_STRAIGHT };
_Static_assert(HR_MADE_STRAIGHT_FLUSH + HR_CATEGORY_STRAIGHT_FLUSH == LABEL_PLUS_CATEGORY,
               "both have five of them");

HR_INLINE hr_lane label_hand(hand_on_board hand, hr_lane board_plays) {
    const hr_lane high_card = label_high_card(hand);
    hr_lane label = label_pairs(hand, high_card);
    label = hr_pick(hr_mask_if(hand.category == HR_CATEGORY_THREE_OF_A_KIND),
                    label_three(hand, high_card), label);
    return hr_pick(hr_mask_if((int16_t)hand.category >= HR_CATEGORY_STRAIGHT),
                   hr_pick(board_plays, high_card, (hr_lane)(LABEL_PLUS_CATEGORY - hand.category)),
                   label);
}

/* 0 for a board of under five cards. */
static void rank_boards(const hr_label_block *block, hr_rank *ranks) {
    if (block->board < HR_MAX_BOARD) {
        memset(ranks, 0, block->count * sizeof *ranks);
        return;
    }
    hr_scoring five;
    hr_make_scoring(block->game == HR_GAME_HOLDEM ? HR_GAME_HIGH : block->game, HR_SIDE_HIGH,
                    HR_MAX_BOARD, 0, &five);
    hr_columns boards = {0};
    for (size_t card = 0; card < HR_MAX_BOARD; card++) {
        boards.at[card] = (hr_card *)hr_board_cards(block, card);
    }
    hr_fastest_kernel()->rank->columns(&five, &boards, block->count, ranks);
}

void hr_label_made(const hr_label_block *block, hr_label_column *restrict made) {
    const hr_class *classes = hr_orders[hr_games[block->game].order].classes;
    const size_t count = block->count;
    hr_board_faces faces;
    hr_label_column board_ranks;
    hr_label_column has_flop;
    hr_find_board_faces(block, &faces);
    rank_boards(block, board_ranks);
    hr_find_boards_of(block, HR_MIN_BOARD, has_flop);
    for (size_t seat = 0; seat < block->seats; seat++) {
        const hr_rank *ranks = block->ranks[seat];
        const hr_card *first = hr_hand_cards(block, seat, 0);
        const hr_card *second = hr_hand_cards(block, seat, 1);
        hr_label_column categories;
        for (size_t i = 0; i < count; i++) {
            categories[i] = classes[ranks[i]].category;
        }
        for (size_t i = 0; i < count; i++) {
            const hand_on_board hand = {hr_face_bit(first[i] > second[i] ? first[i] : second[i]),
                                        hr_face_bit(first[i] > second[i] ? second[i] : first[i]),
                                        faces.once[i], faces.twice[i], categories[i]};
            const hr_lane board_plays =
                hr_mask_if(ranks[i] == board_ranks[i]) | hr_mask_if(faces.four_times[i] != 0);
            made[seat][i] = label_hand(hand, board_plays) & has_flop[i] & hr_mask_if(ranks[i] != 0);
        }
    }
}
