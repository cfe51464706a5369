/* What the next cards could make of a hand. */
#include "lib/labels/lanes.h"

const char *hr_draw_name(hr_draw_label draw) {
    static const char *const names[HR_DRAW_COUNT] = {[HR_DRAW_COMBO] = "combo draw",
                                                     [HR_DRAW_FLUSH] = "flush draw",
                                                     [HR_DRAW_STRAIGHT] = "straight draw",
                                                     [HR_DRAW_GUTSHOT] = "gutshot",
                                                     [HR_DRAW_BACKDOOR_FLUSH] =
                                                         "backdoor flush draw",
                                                     [HR_DRAW_NONE] = "no draw"};
    return (unsigned)draw < HR_DRAW_COUNT ? names[draw] : NULL;
}

/* The places of a straight line that complete a straight of which `below` cards are lower. */
HR_INLINE hr_lane completing(hr_lane line, unsigned below) {
    hr_lane places = UINT16_MAX;
    HR_UNROLL
    for (unsigned step = 1; step < 5; step++) {
        places &= step <= below ? (hr_lane)(line << step) : (hr_lane)(line >> (step - below));
    }
    return places;
}

/* The places that would give the player a higher straight than they give the board. Of the
 * straights through one place, those with fewer cards below it are higher. */
HR_INLINE hr_lane straight_outs(hr_lane all, hr_lane board) {
    hr_lane outs = 0;
    hr_lane as_high_on_board = 0;
    HR_UNROLL
    for (unsigned below = 0; below < 5; below++) {
        as_high_on_board |= completing(board, below);
        outs |= completing(all, below) & (hr_lane)~as_high_on_board;
    }
    return outs;
}

/* Whether the suit of one of the two cards, given as units, has exactly this count. */
HR_INLINE hr_lane holds_suit_of(hr_lane count, hr_lane suits, hr_lane first, hr_lane second) {
    return hr_mask_if((hr_lane)(suits & first * 15) == (hr_lane)(first * count)) |
           hr_mask_if((hr_lane)(suits & second * 15) == (hr_lane)(second * count));
}

HR_INLINE hr_lane label_draw(hr_lane outs, hr_lane flush_draw, hr_lane backdoor) {
    const hr_lane has_outs = hr_mask_if(outs != 0);
    hr_lane label = hr_pick(backdoor, HR_DRAW_BACKDOOR_FLUSH, HR_DRAW_NONE);
    label = hr_pick(has_outs, HR_DRAW_GUTSHOT, label);
    label = hr_pick(hr_mask_if(hr_without_lowest(outs) != 0), HR_DRAW_STRAIGHT, label);
    return hr_pick(flush_draw, hr_pick(has_outs, HR_DRAW_COMBO, HR_DRAW_FLUSH), label);
}

/* The rank of an ace with the deck's four lowest faces. */
static hr_rank lowest_straight(const hr_order *order) {
    hr_card cards[5] = {hr_make_card(HR_ACE, 1)};
    for (unsigned i = 1; i < 5; i++) {
        cards[i] = hr_make_card(hr_face(order->lowest_card) + i - 1, 0);
    }
    return hr_tally_rank(order, hr_tally_cards(cards, 5), 5);
}

void hr_label_draws(const hr_label_block *block, hr_label_column *restrict draws) {
    const bool is_short_deck = hr_is_short_deck(block->game);
    const int16_t straight = (int16_t)lowest_straight(&hr_orders[hr_games[block->game].order]);
    const hr_lane whole_line = hr_straight_line(HR_FACE_MASKS - 1, is_short_deck);
    hr_board_faces faces;
    hr_label_column board_suits;
    hr_label_column has_flop;
    hr_label_column has_turn;
    hr_label_column has_river;
    hr_find_board_faces(block, &faces);
    hr_count_board_suits(block, board_suits);
    hr_find_boards_of(block, 3, has_flop);
    hr_find_boards_of(block, 4, has_turn);
    hr_find_boards_of(block, 5, has_river);
    for (size_t seat = 0; seat < block->seats; seat++) {
        const hr_rank *ranks = block->ranks[seat];
        const hr_card *first = hr_hand_cards(block, seat, 0);
        const hr_card *second = hr_hand_cards(block, seat, 1);
        for (size_t i = 0, count = block->count; i < count; i++) {
            const hr_lane all = faces.once[i] | hr_face_bit(first[i]) | hr_face_bit(second[i]);
            const hr_lane outs = straight_outs(hr_straight_line(all, is_short_deck),
                                               hr_straight_line(faces.once[i], is_short_deck)) &
                                 whole_line & hr_mask_if((int16_t)ranks[i] > straight);
            const hr_lane one = hr_suit_unit(first[i]);
            const hr_lane other = hr_suit_unit(second[i]);
            const hr_lane suits = (hr_lane)(board_suits[i] + one + other);
            const hr_lane label = label_draw(outs, holds_suit_of(4, suits, one, other),
                                             holds_suit_of(3, suits, one, other) & ~has_turn[i]);
            draws[seat][i] = hr_pick(has_river[i], HR_DRAW_NONE, label) & has_flop[i] &
                             hr_mask_if(ranks[i] != 0);
        }
    }
}
