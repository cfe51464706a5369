/* The ways to finish the board, in classes that rank every holding alike, and each holding's ranks
 * on them as a list with one column a class. docs/algorithm.md explains the method. */
#pragma once

#include "lib/equity/exact/groups.h"
#include "lib/equity/job.h"

enum {
    HR_MAX_MULTISETS = 6188,           /* of five faces */
    HR_MAX_SUBSETS = 1287 + 715 + 286, /* of five, four and three faces */
    HR_FLUSH_CARDS = 5
};

/* The boards that end with so many cards of one suit. A class is the multiset of faces that come
 * in other suits, and the subset that comes in that one. Subsets vary fastest. */
typedef struct {
    unsigned suited; /* on the whole board: 5, 4 or 3 */
    unsigned others; /* still to come in other suits */
    size_t multisets, subsets;
    size_t first_subset, first_column;
} hr_board_stretch;

/* The boards on which a flush in one suit is possible. Suits that are out in the same faces, on the
 * board and among the dead, share a family. */
typedef struct {
    unsigned suits;                /* a bit each */
    unsigned on_board, gone;       /* the suit's faces: on the board, and out in any way */
    uint8_t others_left[HR_FACES]; /* in the other three suits */
    unsigned stretch_count;
    hr_board_stretch stretches[3]; /* most suited first */
    uint16_t subsets[HR_MAX_SUBSETS];
    /* Ranks by face pair: as if there were no flushes, and by form as they are. A form's list ends
     * where its flushes do. NULL for holdings that nobody has. */
    hr_rank *plain[HR_FACE_PAIRS];
    hr_rank *real[HR_FACE_PAIRS][HR_FORMS];
    size_t plain_columns;
} hr_suit_family;

typedef struct {
    const hr_spot *spot;
    unsigned missing;  /* cards to come */
    uint32_t per_deal; /* boards that each deal of the hands leaves */
    uint8_t left[HR_FACES];
    size_t multisets;              /* of the faces to come, in the order of their face index */
    hr_rank *plain[HR_FACE_PAIRS]; /* ranks on those, as if there were no flushes */
    unsigned family_count;
    hr_suit_family families[HR_SUITS];
    void *memory;
} hr_runouts;

/* Finds the classes, but ranks nothing yet. */
void hr_open_runouts(const hr_spot *spot, hr_runouts *runouts);

/* Fills the lists that these groups need, given for each player. */
hr_status hr_rank_runouts(hr_runouts *runouts, const hr_groups *groups, hr_job *job,
                          hr_error *error);

void hr_close_runouts(hr_runouts *runouts);

static inline bool hr_can_flush(const hr_board_stretch *stretch, unsigned suited_in_hand) {
    return stretch->suited + suited_in_hand >= HR_FLUSH_CARDS;
}

/* The columns in which a hand with so many cards of the suit has a flush. They come first. */
size_t hr_flush_columns(const hr_suit_family *family, unsigned suited_in_hand);

/* For each multiset of `size` faces, the ways to take it from so many cards of each face. */
void hr_count_ways(const uint8_t left[HR_FACES], unsigned size, int16_t *ways);

/* Steps through multisets, as ascending faces, in the order of their face index. */
static inline bool hr_next_multiset(uint8_t faces[HR_MAX_ANY_CARDS], unsigned size) {
    for (unsigned i = 0; i < size && i < HR_MAX_ANY_CARDS; i++) {
        if (faces[i] < (i + 1 < size ? faces[i + 1] : HR_ACE)) {
            faces[i]++;
            return true;
        }
        faces[i] = 0;
    }
    return false;
}
