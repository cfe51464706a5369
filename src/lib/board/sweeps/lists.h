/* The sweep through lists, for 1 or 4 vectors of weights at once.
 *
 * It keeps the passed weight of the holdings that have each subset of cards. By inclusion and
 * exclusion, those that share no card with a holding weigh: all, less those with each of its cards,
 * plus those with each pair, less those with each triple, plus those with the very same cards. */
#pragma once

#include "lib/board/sweeps/scales.h"

enum { MOST_SUBSETS = 14, ODD_SUBSETS = 8 };

/* Constants, once the sweep is inlined. */
typedef struct {
    unsigned hand_size, width;
    bool as_floats;
} sweep_shape;

typedef struct {
    hr_unit_values sums;
    hr_float_values floats; /* `stride` apart from one holding to the next */
    size_t stride;
    four_doubles offsets;
} sweep_output;

/* A number for each vector. What the shape leaves unused is optimised away. */
typedef struct {
    hr_units alone;
    four_units four;
} lanes;

#define PAIRS(n) ((n) * ((n)-1) / 2)
#define TRIPLES(n) (PAIRS(n) * ((n)-2) / 3)
#define OF_FACE(term, face)                                                                        \
    term(4 * (face)), term(4 * (face) + 1), term(4 * (face) + 2), term(4 * (face) + 3)
#define OF_FOUR(term, face)                                                                        \
    OF_FACE(term, face), OF_FACE(term, (face) + 1), OF_FACE(term, (face) + 2),                     \
        OF_FACE(term, (face) + 3)
#define TERMS(term) OF_FOUR(term, 0), OF_FOUR(term, 4), OF_FOUR(term, 8), OF_FACE(term, 12)

/* The places in the table of a holding's proper subsets: those of an odd size first. */
HR_INLINE unsigned list_subsets(sweep_shape shape, const hr_card *cards, size_t *places) {
    if (shape.hand_size == 2) {
        places[0] = cards[0];
        places[1] = cards[1];
        return 2;
    }
    static const uint16_t pairs_below[] = {TERMS(PAIRS)};
    static const uint16_t triples_below[] = {TERMS(TRIPLES)};
    unsigned triples = 4;
    unsigned pairs = ODD_SUBSETS;
    HR_UNROLL
    for (unsigned third = 0; third < 4; third++) {
        places[third] = cards[third];
        HR_UNROLL
        for (unsigned second = 0; second < third; second++) {
            places[pairs++] = (size_t)HR_DECK + pairs_below[cards[third]] + cards[second];
            HR_UNROLL
            for (unsigned first = 0; first < second; first++) {
                places[triples++] = (size_t)HR_DECK + HR_MAX_COMBOS + triples_below[cards[third]] +
                                    pairs_below[cards[second]] + cards[first];
            }
        }
    }
    return MOST_SUBSETS;
}

HR_INLINE lanes load_lanes(sweep_shape shape, const hr_units *array, size_t place) {
    return shape.width == 1 ? (lanes){.alone = array[place]}
                            : (lanes){.four = load_four_units(array + 4 * place)};
}

HR_INLINE void store_lanes(sweep_shape shape, hr_units *array, size_t place, lanes value) {
    if (shape.width == 1) {
        array[place] = value.alone;
    } else {
        store_four_units(array + 4 * place, value.four);
    }
}

HR_INLINE lanes plus(lanes one, lanes other) {
    return (lanes){one.alone + other.alone, one.four + other.four};
}

HR_INLINE lanes minus(lanes one, lanes other) {
    return (lanes){one.alone - other.alone, one.four - other.four};
}

HR_INLINE void pass_holding(sweep_shape shape, const hr_card *cards, lanes weight,
                            hr_units *table) {
    size_t places[MOST_SUBSETS];
    const unsigned count = list_subsets(shape, cards, places);
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        store_lanes(shape, table, places[i], plus(load_lanes(shape, table, places[i]), weight));
    }
}

/* Lacks the last term, for the very same cards. */
HR_INLINE lanes not_blocked(sweep_shape shape, const hr_card *cards, lanes all,
                            const hr_units *table) {
    size_t places[MOST_SUBSETS];
    const unsigned count = list_subsets(shape, cards, places);
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        const lanes part = load_lanes(shape, table, places[i]);
        all = i < ODD_SUBSETS ? minus(all, part) : plus(all, part);
    }
    return all;
}

HR_INLINE void put_value(sweep_shape shape, const sweep_output *output, hr_units *sums,
                         float *floats, size_t place, lanes value) {
    if (!shape.as_floats) {
        if (sums != NULL) {
            sums[place] += value.alone;
        }
    } else if (floats != NULL) {
        const four_floats converted =
            from_units(shape.width == 1 ? (four_units){value.alone} : value.four, output->offsets);
        memcpy(floats + place * output->stride, &converted, shape.width * sizeof *floats);
    }
}

/* The arrays by holding outgrow the cache in Omaha, and a sweep visits them in no order. */
enum { LOOK_AHEAD = 16 };

HR_INLINE size_t place_ahead(const hr_sorted_list *sorted, const uint32_t *now) {
    return now[sorted->order + sorted->list->count - now > LOOK_AHEAD ? LOOK_AHEAD : 0];
}

HR_INLINE void prefetch_result(const sweep_output *output, const hr_units *sums,
                               const float *floats, size_t place) {
    if (sums != NULL || floats != NULL) {
        __builtin_prefetch(
            sums != NULL ? (const void *)(sums + place) : floats + place * output->stride, 1);
    }
}

/* `scratch` has hr_list_scratch lanes. */
HR_INLINE void sweep_lists(sweep_shape shape, const hr_list_pair *pair, const hr_units *weights,
                           hr_units *scratch, const sweep_output *output) {
    const sweep_output out = *output; /* a copy, which no store can change */
    const hr_sorted_list *ours = pair->ours;
    const hr_sorted_list *theirs = pair->theirs;
    const hr_card *our_cards = ours->list->cards;
    const hr_card *their_cards = theirs->list->cards;
    const uint32_t *matches = pair->matches;
    const size_t table_size = hr_list_scratch(shape.hand_size, 0) * shape.width;
    hr_units *table = memset(scratch, 0, table_size * sizeof *scratch);
    hr_units *beaten = scratch + table_size;
    lanes all = {0};
    for (unsigned level = 0; level < pair->levels; level++) {
        const uint32_t *equals = ours->order + ours->starts[level];
        const size_t count = ours->starts[level + 1] - ours->starts[level];
        for (size_t i = 0; i < count; i++) {
            const size_t place = equals[i];
            const size_t ahead = place_ahead(ours, equals + i);
            __builtin_prefetch(our_cards + ahead * shape.hand_size);
            __builtin_prefetch(matches + ahead);
            prefetch_result(&out, out.sums.wins, out.floats.wins, ahead);
            prefetch_result(&out, out.sums.ties, out.floats.ties, ahead);
            const lanes wins = not_blocked(shape, our_cards + place * shape.hand_size, all, table);
            store_lanes(shape, beaten, i, wins);
            put_value(shape, &out, out.sums.wins, out.floats.wins, place, wins);
        }
        const uint32_t *end = theirs->order + theirs->starts[level + 1];
        for (const uint32_t *at = theirs->order + theirs->starts[level]; at < end; at++) {
            const size_t ahead = place_ahead(theirs, at);
            __builtin_prefetch(their_cards + ahead * shape.hand_size);
            __builtin_prefetch(weights + ahead * shape.width);
            const lanes weight = load_lanes(shape, weights, *at);
            pass_holding(shape, their_cards + (size_t)*at * shape.hand_size, weight, table);
            all = plus(all, weight);
        }
        for (size_t i = 0; i < count; i++) {
            const size_t place = equals[i];
            const lanes met =
                plus(not_blocked(shape, our_cards + place * shape.hand_size, all, table),
                     load_lanes(shape, weights, matches[place]));
            put_value(shape, &out, out.sums.ties, out.floats.ties, place,
                      minus(met, load_lanes(shape, beaten, i)));
        }
    }
    const bool wants_totals = out.sums.totals != NULL || out.floats.totals != NULL;
    const size_t counted = ours->starts[pair->levels];
    for (size_t i = 0; wants_totals && i < counted; i++) {
        const size_t place = ours->order[i];
        put_value(shape, &out, out.sums.totals, out.floats.totals, place,
                  plus(not_blocked(shape, our_cards + place * shape.hand_size, all, table),
                       load_lanes(shape, weights, matches[place])));
    }
    for (size_t i = counted; shape.as_floats && i < ours->list->count; i++) {
        put_value(shape, &out, NULL, out.floats.wins, ours->order[i], (lanes){0});
        put_value(shape, &out, NULL, out.floats.ties, ours->order[i], (lanes){0});
        put_value(shape, &out, NULL, out.floats.totals, ours->order[i], (lanes){0});
    }
}

static void add_lists(const hr_list_pair *pair, const hr_units *weights, hr_units *scratch,
                      hr_unit_values sums) {
    sweep_lists((sweep_shape){4, 1, false}, pair, weights, scratch, &(sweep_output){.sums = sums});
}
