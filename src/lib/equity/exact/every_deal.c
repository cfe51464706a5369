/* Every way to deal the unknown cards of the hands and the board, one deal at a time. */
#include "lib/equity/exact/exact.h"

enum { DEALS_A_CHUNK = 32 * HR_BATCH };

/* The unknown cards of one hand, or of the board: one wheel of an odometer. */
typedef struct {
    unsigned column, size;
    unsigned choices; /* how many cards the wheels before it leave */
    uint32_t turns;
    hr_card cards[HR_LARGEST_DECK]; /* those cards */
    uint8_t picked[HR_MAX_HAND];    /* ascending places in `cards` */
} wheel;

typedef struct {
    unsigned count;
    wheel wheels[HR_SEATS + 1];
} odometer;

static void add_wheel(odometer *meter, unsigned column, unsigned size, const hr_known *known,
                      unsigned *choices) {
    const unsigned unknown = size - known->count;
    if (unknown > 0) {
        meter->wheels[meter->count++] = (wheel){.column = column + known->count,
                                                .size = unknown,
                                                .choices = *choices,
                                                .turns = hr_choose(*choices, unknown)};
        *choices -= unknown;
    }
}

/* Returns the number of deals. */
static double build_odometer(const hr_spot *spot, odometer *meter) {
    unsigned choices = hr_count_cards(hr_stub(spot));
    meter->count = 0;
    for (unsigned seat = 0; seat < spot->players; seat++) {
        add_wheel(meter, hr_hand_column(spot, seat), spot->hand_size, &spot->hands[seat], &choices);
    }
    add_wheel(meter, 0, spot->board_size, &spot->board, &choices);
    hr_list_cards(hr_stub(spot), meter->wheels[0].cards);
    double deals = 1;
    for (unsigned i = 0; i < meter->count; i++) {
        deals *= meter->wheels[i].turns;
    }
    return deals;
}

/* Turn t picks the places p0 < p1 < ... whose sum of C(pi, i + 1) is t. */
static void set_wheel(wheel *w, uint32_t turn) {
    for (unsigned i = w->size; i-- > 0;) {
        unsigned place = i;
        while (hr_choose(place + 1, i + 1) <= turn) {
            place++;
        }
        w->picked[i] = (uint8_t)place;
        turn -= hr_choose(place, i + 1);
    }
}

/* False if it has come round to its first turn. */
static bool turn_wheel(wheel *w) {
    for (unsigned i = 0; i < w->size; i++) {
        const unsigned limit = i + 1 < w->size ? w->picked[i + 1] : w->choices;
        if (w->picked[i] + 1U < limit) {
            w->picked[i]++;
            return true;
        }
        w->picked[i] = (uint8_t)i;
    }
    return false;
}

/* Hands what each wheel leaves to the next, from wheel `first` on. */
static void pass_cards_on(odometer *meter, unsigned first) {
    for (wheel *w = meter->wheels + first; w + 1 < meter->wheels + meter->count; w++) {
        unsigned skipped = 0;
        for (unsigned place = 0; place < w->choices; place++) {
            if (skipped < w->size && w->picked[skipped] == place) {
                skipped++;
            } else {
                w[1].cards[place - skipped] = w->cards[place];
            }
        }
    }
}

static void set_odometer(odometer *meter, uint64_t deal) {
    for (unsigned i = meter->count; i-- > 0;) {
        set_wheel(&meter->wheels[i], (uint32_t)(deal % meter->wheels[i].turns));
        deal /= meter->wheels[i].turns;
    }
    pass_cards_on(meter, 0);
}

static void deal_and_advance(odometer *meter, hr_batch *batch, size_t lane) {
    for (const wheel *w = meter->wheels; w < meter->wheels + meter->count; w++) {
        for (unsigned i = 0; i < w->size; i++) {
            batch->columns[w->column + i][lane] = w->cards[w->picked[i]];
        }
    }
    for (unsigned i = meter->count; i-- > 0;) {
        if (turn_wheel(&meter->wheels[i])) {
            pass_cards_on(meter, i);
            return;
        }
    }
}

typedef struct {
    const hr_spot *spot;
    hr_job *job;
    odometer meter;
    uint64_t deals;
    hr_counts *counts;
} enumeration;

static void count_chunk(void *context, uint64_t chunk, void *scratch) {
    enumeration *all = context;
    const uint64_t first = chunk * DEALS_A_CHUNK;
    size_t left = all->deals - first < DEALS_A_CHUNK ? (size_t)(all->deals - first) : DEALS_A_CHUNK;
    odometer meter = all->meter;
    hr_counts counts = {0};
    hr_batch *batch = scratch;
    set_odometer(&meter, first);
    hr_open_batch(all->spot, batch);
    while (left > 0) {
        const size_t deals = left < HR_BATCH ? left : HR_BATCH;
        for (size_t lane = 0; lane < deals; lane++) {
            deal_and_advance(&meter, batch, lane);
        }
        hr_count_batch(all->spot, all->job, batch, deals, &counts);
        left -= deals;
    }
    hr_merge_counts(all->job, &counts, all->counts);
}

double hr_count_deals(const hr_spot *spot) {
    odometer meter;
    return build_odometer(spot, &meter);
}

double hr_every_deal_cost(const hr_spot *spot) {
    return hr_count_deals(spot) * hr_deal_cost(spot);
}

hr_status hr_count_every_deal(const hr_spot *spot, hr_job *job, hr_counts *counts,
                              hr_error *error) {
    enumeration all = {.spot = spot, .job = job, .counts = counts};
    all.deals = (uint64_t)build_odometer(spot, &all.meter);
    const uint64_t chunks = (all.deals + DEALS_A_CHUNK - 1) / DEALS_A_CHUNK;
    const hr_stage stage = {.work = count_chunk,
                            .context = &all,
                            .chunks = chunks,
                            .cost = (double)all.deals * hr_deal_cost(spot),
                            .to = 1,
                            .scratch = sizeof(hr_batch)};
    return hr_run_stage(job, &stage, error);
}
