/* A range cut into groups of combinations that have the same two faces. */
#pragma once

#include "lib/equity/spot.h"

/* As far as flushes in one suit go, a combination has one of four forms: bit 0 if its lower card
 * is of that suit, bit 1 if its higher is. A pair uses bit 0 alone. */
enum { HR_FORMS = 4, HR_GROUP_SIZE = HR_SUITS * HR_SUITS };

typedef struct {
    unsigned faces[2];  /* the lower, then the higher */
    unsigned face_pair; /* their hr_pair_index */
    unsigned cell;      /* the starting hand of its first member */
    unsigned size;
    uint64_t cards[HR_GROUP_SIZE];
    double weights[HR_GROUP_SIZE];
    uint16_t members[HR_FORMS][HR_SUITS]; /* a bit for each that has this form in this suit */
    uint8_t suits[HR_FORMS];              /* a bit for each suit with such members */
} hr_group;

typedef struct {
    unsigned count;
    hr_group at[HR_STARTING_HANDS];
} hr_groups;

/* With `by_cell`, suited and offsuit combinations go into different groups. */
void hr_group_range(const hr_range *range, bool by_cell, hr_groups *groups);

static inline unsigned hr_form_cards(unsigned form) {
    return (form & 1) + (form >> 1);
}

/* A bit for each face that the form holds in the suit. */
static inline unsigned hr_form_faces(const unsigned faces[2], unsigned form) {
    return (form & 1) << faces[0] | (form >> 1) << faces[1];
}
