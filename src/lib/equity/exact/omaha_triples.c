/* An Omaha hand plays three cards of the board, so a board's rank is the best of its ten triples.
 * The kernel ranks each triple of the stub once. Sets of cards are listed in the order of
 * hr_next_subset, where those that share their highest cards are neighbours, so that the step from
 * three cards to four, and from four to five, is a minimum along three lists. */
#include "lib/equity/exact/exact.h"

#include <stdlib.h>
#include <string.h>

enum {
    STEP = 16,         /* lists are read and written in whole steps, and have room for that */
    NO_LOW = INT16_MAX /* every processor has a signed minimum */
};

/* A list of ranks for each side of each seat: list side * players + seat. */
typedef struct {
    const hr_spot *spot;
    hr_job *job;
    unsigned cards, lists;
    uint32_t choose[HR_MAX_BOARD][HR_DECK + 1]; /* C(n, k) at [k][n] */
    int16_t *triples[2 * HR_SEATS], *quads[2 * HR_SEATS];
    hr_counts *counts;
} boards;

typedef struct {
    size_t filled;
    int16_t ranks[2 * HR_SEATS][HR_BATCH + STEP];
    hr_outcomes outcomes;
    hr_counts counts;
    hr_batch scratch; /* last, as it needs no clearing */
} pending;

static bool counts_outcomes(const hr_spot *spot) {
    return spot->players == 2 && spot->categories == NULL;
}

static inline int16_t better(int16_t one, int16_t other) {
    return one < other ? one : other;
}

static inline void find_best(const int16_t *restrict first, const int16_t *restrict second,
                             const int16_t *restrict third, int16_t common, size_t count,
                             int16_t *restrict best) {
    const size_t whole_steps = (count + STEP - 1) / STEP * STEP;
    for (size_t i = 0; i < whole_steps; i++) {
        best[i] = better(better(first[i], second[i]), better(third[i], common));
    }
}

static void rank_triples(boards *all, hr_batch *batch) {
    const hr_spot *spot = all->spot;
    const size_t total = all->choose[3][all->cards];
    hr_card stub[HR_DECK] = {0};
    hr_list_cards(hr_stub(spot), stub);
    hr_open_batch(spot, batch);
    uint8_t places[3] = {0, 1, 2};
    for (size_t done = 0; done < total; done += HR_BATCH) {
        const size_t count = total - done < HR_BATCH ? total - done : HR_BATCH;
        for (size_t lane = 0; lane < count; lane++) {
            for (unsigned i = 0; i < 3; i++) {
                batch->columns[i][lane] = stub[places[i]];
            }
            if (++places[0] == places[1]) {
                places[0] = 0;
                if (++places[1] == places[2]) {
                    places[1] = 1;
                    places[2]++;
                }
            }
        }
        hr_rank_batch(spot, batch, 3, count);
        for (unsigned list = 0; list < all->lists; list++) {
            const hr_rank *own = batch->ranks.of[list / spot->players][list % spot->players];
            for (size_t lane = 0; lane < count; lane++) {
                all->triples[list][done + lane] = (int16_t)(own[lane] & NO_LOW);
            }
        }
    }
}

static void rank_quads(const boards *all, const int16_t *triples, int16_t *quads) {
    const uint32_t *two = all->choose[2];
    const uint32_t *three = all->choose[3];
    for (unsigned a = 3; a < all->cards; a++) {
        for (unsigned b = 2; b < a; b++) {
            const int16_t *with_both = triples + three[a] + two[b];
            for (unsigned c = 1; c < b; quads += c++) {
                find_best(with_both, triples + three[a] + two[c], triples + three[b] + two[c],
                          with_both[c], c, quads);
            }
        }
    }
}

static void count_heads_up(const int16_t *own, const int16_t *other, size_t count,
                           hr_outcomes *to) {
    uint16_t wins = 0;
    uint16_t ties = 0;
    for (size_t i = 0; i < count; i++) {
        wins += own[i] < other[i];
        ties += own[i] == other[i];
    }
    to->of[HR_WINS][HR_NOBODY_HAS_ONE] += wins;
    to->of[HR_TIES][HR_NOBODY_HAS_ONE] += ties;
    to->of[HR_LOSES][HR_NOBODY_HAS_ONE] += count - wins - ties;
}

static void count_heads_up_hi_lo(pending *p) {
    enum { LOWS = HR_NOBODY_HAS_ONE + 1, PIECE = HR_BATCH / 4 /* whose counts fit a byte */ };
    uint8_t outcomes[HR_BATCH];
    memset(outcomes, UINT8_MAX, sizeof outcomes);
    for (size_t i = 0, count = p->filled; i < count; i++) {
        const int16_t high =
            (int16_t)((p->ranks[0][i] <= p->ranks[1][i]) + (p->ranks[0][i] < p->ranks[1][i]));
        const int16_t low =
            (int16_t)((p->ranks[2][i] <= p->ranks[3][i]) + (p->ranks[2][i] < p->ranks[3][i]));
        const int16_t no_low = (int16_t)(better(p->ranks[2][i], p->ranks[3][i]) == NO_LOW);
        outcomes[i] = (uint8_t)(high * LOWS + low + no_low * (HR_NOBODY_HAS_ONE - HR_TIES));
    }
    for (unsigned outcome = 0; outcome < (HR_WINS + 1) * LOWS; outcome++) {
        for (const uint8_t *piece = outcomes; piece < outcomes + HR_BATCH; piece += PIECE) {
            uint8_t times = 0;
            for (size_t i = 0; i < PIECE; i++) {
                times += piece[i] == (uint8_t)outcome;
            }
            p->outcomes.of[outcome / LOWS][outcome % LOWS] += times;
        }
    }
}

static void count_pending(const boards *all, pending *p) {
    const hr_spot *spot = all->spot;
    if (counts_outcomes(spot) && spot->rules->hi_lo) {
        count_heads_up_hi_lo(p);
    } else if (counts_outcomes(spot)) {
        count_heads_up(p->ranks[0], p->ranks[1], p->filled, &p->outcomes);
    } else {
        for (unsigned list = 0; list < all->lists; list++) {
            hr_rank *own = p->scratch.ranks.of[list / spot->players][list % spot->players];
            for (size_t i = 0, count = p->filled; i < count; i++) {
                own[i] = p->ranks[list][i] == NO_LOW ? HR_NO_LOW : (hr_rank)p->ranks[list][i];
            }
        }
        hr_count_ranks(spot, &p->scratch.ranks, p->filled, &p->scratch.shares, &p->counts);
    }
    p->filled = 0;
}

/* The boards whose three highest cards are these. */
static void add_boards(const boards *all, unsigned a, unsigned b, unsigned c, pending *p) {
    const uint32_t *three = all->choose[3];
    const uint32_t *four = all->choose[4];
    for (size_t done = 0, total = all->choose[2][c]; done < total;) {
        const size_t room = HR_BATCH - p->filled;
        const size_t count = total - done < room ? total - done : room;
        for (unsigned list = 0; list < all->lists; list++) {
            const int16_t *quads = all->quads[list] + done;
            find_best(quads + four[a] + three[b], quads + four[a] + three[c],
                      quads + four[b] + three[c],
                      all->triples[list][three[a] + all->choose[2][b] + c], count,
                      p->ranks[list] + p->filled);
        }
        done += count;
        p->filled += count;
        if (p->filled == HR_BATCH) {
            count_pending(all, p);
        }
    }
}

/* The largest chunks come first. */
static void count_top_card(void *context, uint64_t chunk, void *scratch) {
    const boards *all = context;
    const unsigned a = all->cards - 1 - (unsigned)chunk;
    pending *p = memset(scratch, 0, offsetof(pending, scratch));
    for (unsigned b = 3; b < a; b++) {
        for (unsigned c = 2; c < b; c++) {
            add_boards(all, a, b, c, p);
        }
    }
    count_pending(all, p);
    if (counts_outcomes(all->spot)) {
        hr_count_outcomes(all->spot, 0, &p->outcomes, &p->scratch, &p->counts);
    }
    hr_merge_counts(all->job, &p->counts, all->counts);
}

bool hr_can_count_by_triples(const hr_spot *spot) {
    return spot->rules->play == HR_PLAY_TWO_AND_THREE && spot->board.count == 0 &&
           hr_count_cards(spot->held) == spot->players * spot->hand_size;
}

double hr_triples_cost(const hr_spot *spot) {
    const double lists = spot->players * hr_count_sides(spot->rules);
    return 1e5 + hr_choose(hr_count_cards(hr_stub(spot)), HR_MAX_BOARD) * lists *
                     (counts_outcomes(spot) ? 0.7 : 3);
}

hr_status hr_count_by_triples(const hr_spot *spot, hr_job *job, hr_counts *counts,
                              hr_error *error) {
    boards all = {.spot = spot,
                  .job = job,
                  .cards = hr_count_cards(hr_stub(spot)),
                  .lists = spot->players * hr_count_sides(spot->rules),
                  .counts = counts};
    for (unsigned k = 2; k < HR_MAX_BOARD; k++) {
        for (unsigned n = 0; n <= all.cards; n++) {
            all.choose[k][n] = hr_choose(n, k);
        }
    }
    const size_t triples = all.choose[3][all.cards] + STEP;
    const size_t each = triples + all.choose[4][all.cards] + STEP;
    int16_t *memory = calloc(all.lists * each, sizeof *memory);
    hr_batch *batch = malloc(sizeof *batch);
    if (memory == NULL || batch == NULL) {
        free(memory);
        free(batch);
        return hr_fail_memory(error);
    }
    for (unsigned list = 0; list < all.lists; list++) {
        all.triples[list] = memory + list * each;
        all.quads[list] = all.triples[list] + triples;
    }
    rank_triples(&all, batch);
    free(batch);
    for (unsigned list = 0; list < all.lists; list++) {
        rank_quads(&all, all.triples[list], all.quads[list]);
    }
    const hr_stage stage = {.work = count_top_card,
                            .context = &all,
                            .chunks = all.cards - (HR_MAX_BOARD - 1),
                            .cost = hr_triples_cost(spot),
                            .to = 1,
                            .scratch = sizeof(pending)};
    const hr_status status = hr_run_stage(job, &stage, error);
    free(memory);
    return status;
}
