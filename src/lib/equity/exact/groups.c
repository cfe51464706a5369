#include "lib/equity/exact/groups.h"

static unsigned form_in(const hr_holding *combo, unsigned suit) {
    const unsigned higher = hr_suit(hr_top_card(combo->cards)) == suit;
    const unsigned lower = hr_suit(hr_bottom_card(combo->cards)) == suit;
    const bool is_pair =
        hr_face(hr_top_card(combo->cards)) == hr_face(hr_bottom_card(combo->cards));
    return lower | higher << !is_pair;
}

static void add_member(hr_group *group, const hr_holding *combo) {
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        const unsigned form = form_in(combo, suit);
        group->members[form][suit] |= 1U << group->size;
        group->suits[form] |= 1U << suit;
    }
    group->cards[group->size] = combo->cards;
    group->weights[group->size++] = combo->weight;
}

void hr_group_range(const hr_range *range, bool by_cell, hr_groups *groups) {
    hr_group *by_key[HR_STARTING_HANDS] = {NULL};
    groups->count = 0;
    for (const hr_holding *combo = range->at; combo < range->at + range->count; combo++) {
        const unsigned higher = hr_face(hr_top_card(combo->cards));
        const unsigned lower = hr_face(hr_bottom_card(combo->cards));
        const unsigned face_pair = hr_pair_index(lower, higher);
        const unsigned cell = hr_starting_hand(combo->cards);
        hr_group **group = &by_key[by_cell ? cell : face_pair];
        if (*group == NULL) {
            *group = &groups->at[groups->count++];
            **group = (hr_group){.faces = {lower, higher}, .face_pair = face_pair, .cell = cell};
        }
        add_member(*group, combo);
    }
}
