#include "lib/equity/exact/groups.h"

static unsigned form_in(const hr_combo *combo, unsigned suit) {
    const unsigned higher = hr_suit(combo->cards[0]) == suit;
    const unsigned lower = hr_suit(combo->cards[1]) == suit;
    const bool is_pair = hr_face(combo->cards[0]) == hr_face(combo->cards[1]);
    return lower | higher << !is_pair;
}

static void add_member(hr_group *group, const hr_combo *combo) {
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        const unsigned form = form_in(combo, suit);
        group->members[form][suit] |= 1U << group->size;
        group->suits[form] |= 1U << suit;
    }
    group->cards[group->size] = hr_combo_cards(combo);
    group->weights[group->size++] = combo->weight;
}

void hr_group_range(const hr_range *range, bool by_cell, hr_groups *groups) {
    hr_group *by_key[HR_STARTING_HANDS] = {NULL};
    groups->count = 0;
    for (const hr_combo *combo = range->combos; combo < range->combos + range->count; combo++) {
        const unsigned higher = hr_face(combo->cards[0]);
        const unsigned lower = hr_face(combo->cards[1]);
        const unsigned face_pair = hr_pair_index(lower, higher);
        const unsigned cell = hr_starting_hand(combo);
        hr_group **group = &by_key[by_cell ? cell : face_pair];
        if (*group == NULL) {
            *group = &groups->at[groups->count++];
            **group = (hr_group){.faces = {lower, higher}, .face_pair = face_pair, .cell = cell};
        }
        add_member(*group, combo);
    }
}
