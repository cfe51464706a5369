#include "check/cases/classes.h"

/* Whether the class is the deck's `low` lowest faces and, for the rest of five, its highest. */
static bool spans_the_ends(const hr_order *order, hr_rank rank, unsigned low) {
    if (rank > order->ranks) {
        return false;
    }
    const hr_class *class = &order->classes[rank];
    unsigned faces = 0;
    for (unsigned i = 0; i < class->size; i++) {
        faces |= 1U << class->faces[i];
    }
    const unsigned high = 5 - low;
    const unsigned lowest = ((1U << low) - 1) << hr_face(order->lowest_card);
    const unsigned highest = ((1U << high) - 1) << (HR_FACES - high);
    return faces == (lowest | highest);
}

bool is_wheel(const hr_order *order, hr_rank rank) {
    return spans_the_ends(order, rank, 4);
}

bool is_wrap_around(const hr_order *order, hr_rank rank) {
    return spans_the_ends(order, rank, 1) || spans_the_ends(order, rank, 2) ||
           spans_the_ends(order, rank, 3);
}

unsigned first_difference(const hr_class *one, const hr_class *other) {
    unsigned at = 0;
    while (at < 5 && one->faces[at] == other->faces[at]) {
        at++;
    }
    return at;
}
