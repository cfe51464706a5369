/* Settling six-handed showdowns, with side pots. */
#include "job.h"
#include "lib/core/random.h"

#include <handrank/handrank.h>

enum { SEATS = 6, BOARD = 5 };

typedef struct {
    const char *name;
    hr_game game;
    size_t hand;
} table_kind;

static const table_kind kinds[] = {{"holdem", HR_GAME_HOLDEM, 2}, {"omaha8", HR_GAME_OMAHA8, 4}};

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

void add_showdown_jobs(size_t divisor) {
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
