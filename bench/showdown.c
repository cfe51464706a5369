/* Settling six-handed showdowns, with side pots, and finding the winners of many deals. */
#include "job.h"
#include "lib/core/random.h"
#include "lib/eval/winners.h"

#include <handrank/handrank.h>

enum { SEATS = 6, BOARD = 5 };

typedef struct {
    const char *name;
    hr_game game;
    size_t hand;
} table_kind;

static const table_kind kinds[] = {{"holdem", HR_GAME_HOLDEM, 2},
                                   {"omaha8-split", HR_GAME_OMAHA8, 4}};

static size_t deal_size(const table_kind *kind) {
    return BOARD + SEATS * kind->hand;
}

static void prepare_tables(job *self) {
    const table_kind *kind = self->spec;
    self->input = allocate(self->items * deal_size(kind));
    self->results = allocate(self->items * SEATS * sizeof(uint16_t));
    deal_rows(kind->game, 0, deal_size(kind), self->items, self->input.bytes);
}

static void settle_tables(job *self) {
    const table_kind *kind = self->spec;
    const hr_card *board = self->input.bytes;
    uint16_t *payouts = self->results.bytes;
    hr_player players[SEATS] = {{0}};
    for (size_t table = 0; table < self->items; table++, board += deal_size(kind)) {
        const uint64_t stakes = hr_mix(table);
        for (size_t seat = 0; seat < SEATS; seat++) {
            players[seat].cards = board + BOARD + seat * kind->hand;
            players[seat].card_count = kind->hand;
            players[seat].chips = 25 * (1 + (stakes >> 2 * seat) % 4);
        }
        hr_outcome outcomes[SEATS];
        hr_pot pots[SEATS];
        size_t pot_count;
        const hr_status status =
            hr_showdown(kind->game, players, SEATS, board, BOARD, outcomes, pots, &pot_count, NULL);
        require(status == HR_OK, "a showdown failed");
        for (size_t seat = 0; seat < SEATS; seat++) {
            *payouts++ = (uint16_t)outcomes[seat].payout;
        }
    }
}

typedef struct {
    const char *name;
    size_t seats;
} deal_kind;

static const deal_kind deal_kinds[] = {{"winners-2", 2}, {"winners-6", 6}, {"winners-9", 9}};

static void prepare_deals(job *self) {
    const size_t size = BOARD + 2 * ((const deal_kind *)self->spec)->seats;
    self->input = allocate(self->items * size);
    self->results = allocate(self->items * sizeof(uint64_t));
    deal_rows(HR_GAME_HOLDEM, 0, size, self->items, self->input.bytes);
}

/* The fastest kernel is reached as users reach it. */
static void judge_deals(job *self) {
    const size_t seats = ((const deal_kind *)self->spec)->seats;
    hr_scoring scoring;
    require(hr_make_scoring(HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, BOARD, &scoring), "no hold'em");
    if (self->kernel == hr_fastest_kernel()) {
        hr_winners_batch(HR_GAME_HOLDEM, self->input.bytes, seats, 2, BOARD, self->items,
                         self->results.bytes, NULL);
    } else {
        hr_judge_deals(self->kernel, &scoring, self->input.bytes, seats, self->items,
                       self->results.bytes, NULL);
    }
}

void add_showdown_jobs(size_t divisor) {
    for (size_t i = 0; i < HR_COUNT_OF(deal_kinds); i++) {
        add_job_for_each_kernel((job){.group = "showdown",
                                      .subject = deal_kinds[i].name,
                                      .spec = &deal_kinds[i],
                                      .items = FULL_ITEMS / 8 / divisor,
                                      .prepare = prepare_deals,
                                      .pass = judge_deals});
    }
    for (size_t i = 0; i < HR_COUNT_OF(kinds); i++) {
        add_job((job){.group = "showdown",
                      .subject = kinds[i].name,
                      .way = "single",
                      .spec = &kinds[i],
                      .items = FULL_ITEMS / 32 / divisor,
                      .prepare = prepare_tables,
                      .pass = settle_tables});
    }
}
