#include "check/cases/classes.h"

/* The deck's `low` lowest faces and, for the rest of five, its highest. */
static unsigned ends_of_deck(const hr_order *order, unsigned low) {
    const unsigned high = 5 - low;
    const unsigned lowest = ((1U << low) - 1) << hr_face(order->lowest_card);
    const unsigned highest = ((1U << high) - 1) << (HR_FACES - high);
    return lowest | highest;
}

/* A bit for each. */
static unsigned faces_of_class(const hr_order *order, hr_rank rank) {
    unsigned faces = 0;
    for (unsigned i = 0; rank <= order->ranks && i < order->classes[rank].size; i++) {
        faces |= 1U << order->classes[rank].faces[i];
    }
    return faces;
}

static bool faces_wrap_around(const hr_order *order, unsigned faces) {
    bool wraps = false;
    for (unsigned low = 1; low < 4; low++) {
        wraps |= (ends_of_deck(order, low) & ~faces) == 0;
    }
    return wraps;
}

bool is_wheel(const hr_order *order, hr_rank rank) {
    return faces_of_class(order, rank) == ends_of_deck(order, 4);
}

bool is_wrap_around(const hr_order *order, hr_rank rank) {
    return faces_wrap_around(order, faces_of_class(order, rank));
}

bool holds_wrap_around(const hr_order *order, const hr_card *cards, size_t count) {
    unsigned faces = 0;
    for (size_t i = 0; i < count; i++) {
        faces |= 1U << hr_face(cards[i]);
    }
    return faces_wrap_around(order, faces);
}

unsigned first_difference(const hr_class *one, const hr_class *other) {
    unsigned at = 0;
    while (at < one->size && at < other->size && one->faces[at] == other->faces[at]) {
        at++;
    }
    return at;
}
