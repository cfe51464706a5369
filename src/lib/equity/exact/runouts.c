/* Finds and counts the classes of boards; runout_ranks.c ranks them. */
#include "lib/equity/exact/runouts.h"

#include "lib/core/tally.h"

#include <stdlib.h>
#include <string.h>

static size_t count_multisets(unsigned size) {
    return hr_choose(HR_ACE + size, size);
}

static unsigned faces_in_suit(uint64_t cards, unsigned suit) {
    unsigned faces = 0;
    for (unsigned face = 0; face < HR_FACES; face++) {
        faces |= (unsigned)(cards >> hr_make_card(face, suit) & 1) << face;
    }
    return faces;
}

static size_t list_subsets(unsigned size, unsigned gone, uint16_t *subsets) {
    if (size == 0) {
        subsets[0] = 0;
        return 1;
    }
    size_t count = 0;
    for (unsigned subset = (1U << size) - 1; subset < HR_FACE_MASKS;
         subset = (unsigned)hr_next_subset(subset)) {
        if ((subset & gone) == 0) {
            subsets[count++] = (uint16_t)subset;
        }
    }
    return count;
}

static void add_stretches(hr_suit_family *family, unsigned missing) {
    const unsigned already = hr_count_cards(family->on_board);
    size_t subsets = 0;
    size_t columns = 0;
    for (unsigned others = 0; others <= missing && already + missing - others >= 3; others++) {
        const hr_board_stretch stretch = {
            .suited = already + missing - others,
            .others = others,
            .multisets = count_multisets(others),
            .subsets = list_subsets(missing - others, family->gone, family->subsets + subsets),
            .first_subset = subsets,
            .first_column = columns,
        };
        if (stretch.subsets > 0) {
            family->stretches[family->stretch_count++] = stretch;
        }
        subsets += stretch.subsets;
        columns += stretch.subsets * stretch.multisets;
    }
}

static void add_suit(hr_runouts *runouts, unsigned suit) {
    const hr_spot *spot = runouts->spot;
    const hr_tally board = hr_tally_cards(spot->board.cards, spot->board.count);
    const unsigned on_board = hr_suit_faces(board.bits, suit);
    const unsigned gone = faces_in_suit(spot->out, suit);
    hr_suit_family *family = runouts->families;
    for (; family < runouts->families + runouts->family_count; family++) {
        if (family->on_board == on_board && family->gone == gone) {
            family->suits |= 1U << suit;
            return;
        }
    }
    *family = (hr_suit_family){.suits = 1U << suit, .on_board = on_board, .gone = gone};
    for (unsigned face = 0; face < HR_FACES; face++) {
        family->others_left[face] = (uint8_t)(runouts->left[face] - (~gone >> face & 1));
    }
    add_stretches(family, runouts->missing);
    runouts->family_count += family->stretch_count > 0;
}

void hr_open_runouts(const hr_spot *spot, hr_runouts *runouts) {
    memset(runouts, 0, offsetof(hr_runouts, families));
    runouts->memory = NULL;
    runouts->spot = spot;
    runouts->missing = HR_MAX_BOARD - spot->board.count;
    runouts->per_deal =
        hr_choose(HR_DECK - hr_count_cards(spot->out) - 2 * spot->players, runouts->missing);
    runouts->multisets = count_multisets(runouts->missing);
    for (unsigned face = 0; face < HR_FACES; face++) {
        runouts->left[face] = (uint8_t)hr_count_cards(~spot->out >> hr_make_card(face, 0) & 15);
    }
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        add_suit(runouts, suit);
    }
}

void hr_close_runouts(hr_runouts *runouts) {
    free(runouts->memory);
}

size_t hr_flush_columns(const hr_suit_family *family, unsigned suited_in_hand) {
    size_t columns = 0;
    for (unsigned i = 0; i < family->stretch_count; i++) {
        const hr_board_stretch *stretch = &family->stretches[i];
        columns +=
            hr_can_flush(stretch, suited_in_hand) ? stretch->subsets * stretch->multisets : 0;
    }
    return columns;
}

/* In the order of the face index, the multisets whose top face comes c times are the smaller
 * multisets of lower faces, in their own order, with c of that face added. */
void hr_count_ways(const uint8_t left[HR_FACES], unsigned size, int16_t *ways) {
    static const int16_t choose[HR_SUITS + 1][HR_MAX_BOARD + 1] = {
        {1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    int16_t smaller[1 + 13 + 91 + 455 + 1820];
    int16_t *lists[] = {smaller, smaller + 1, smaller + 14, smaller + 105, smaller + 560, NULL};
    size_t lengths[HR_MAX_BOARD + 1] = {1};
    lists[size] = ways;
    lists[0][0] = 1;
    for (unsigned face = 0; face < HR_FACES; face++) {
        for (unsigned cards = size; cards > 0; cards--) {
            for (unsigned copies = 1; copies <= cards; copies++) {
                const int16_t *restrict from = lists[cards - copies];
                int16_t *restrict to = lists[cards] + lengths[cards];
                const int16_t factor = choose[left[face]][copies];
                for (size_t i = 0; i < lengths[cards - copies]; i++) {
                    to[i] = (int16_t)(from[i] * factor);
                }
                lengths[cards] += lengths[cards - copies];
            }
        }
    }
}
