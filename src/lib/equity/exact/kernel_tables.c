#include "lib/equity/exact/kernel_tables.h"

#include "lib/equity/exact/runouts.h"

#include <stdlib.h>

enum { CARDS = HR_MAX_ANY_CARDS, FACE_INDEXES = 50388 };

static bool is_the_librarys(const hr_kernel *kernel) {
    for (size_t i = 0; hr_kernel_at(i) != NULL; i++) {
        if (hr_kernel_at(i) == kernel) {
            return true;
        }
    }
    return false;
}

static hr_rank ask_kernel(const hr_spot *spot, const hr_card *cards, size_t count) {
    hr_scoring scoring;
    hr_rank rank = 0;
    if (count > 2 && hr_make_scoring(spot->game, HR_SIDE_HIGH, 2, count - 2, &scoring)) {
        spot->kernel->rank->rows(&scoring, cards, 1, &rank);
    }
    return rank;
}

/* Suits in rotation make no flush, and repeat a card only where a face comes five times. */
static void ask_by_faces(const hr_spot *spot, hr_rank *ranks) {
    uint8_t faces[CARDS] = {0};
    do {
        hr_card cards[CARDS];
        for (unsigned i = 0; i < CARDS; i++) {
            cards[i] = hr_make_card(faces[i], i % HR_SUITS);
        }
        *ranks++ = ask_kernel(spot, cards, CARDS);
    } while (hr_next_multiset(faces, CARDS));
}

static void ask_by_mask(const hr_spot *spot, hr_rank *ranks) {
    for (unsigned mask = 0; mask < HR_FACE_MASKS; mask++) {
        hr_card cards[HR_FACES];
        const unsigned count = hr_list_cards(mask, cards);
        for (unsigned i = 0; i < count; i++) {
            cards[i] = hr_make_card(cards[i], 0);
        }
        ranks[mask] = ask_kernel(spot, cards, count);
    }
}

bool hr_get_kernel_tables(const hr_spot *spot, hr_kernel_tables *tables) {
    if (is_the_librarys(spot->kernel)) {
        const hr_order *order = &hr_orders[spot->rules->order];
        *tables = (hr_kernel_tables){order->by_faces[CARDS - 5], order->by_mask, NULL};
        return true;
    }
    hr_rank *memory = malloc((FACE_INDEXES + HR_FACE_MASKS) * sizeof *memory);
    if (memory == NULL) {
        return false;
    }
    ask_by_faces(spot, memory);
    ask_by_mask(spot, memory + FACE_INDEXES);
    *tables = (hr_kernel_tables){memory, memory + FACE_INDEXES, memory};
    return true;
}
