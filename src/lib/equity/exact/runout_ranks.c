/* Ranks each holding that is in play on each class of board. A column that the holding's own cards
 * rule out gets a rank that means nothing; it is counted 0 times. */
#include "lib/core/tally.h"
#include "lib/equity/exact/runouts.h"

#include <stdlib.h>
#include <string.h>

/* Seven-card ranks come straight from two look-up tables. */
typedef struct {
    const hr_rank *by_faces, *by_mask; /* as in hr_order */
    hr_rank *memory;                   /* for the caller to free */
} kernel_tables;

enum { CARDS = HR_MAX_ANY_CARDS, FACE_INDEXES = 50388 };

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

/* The library's kernels share the library's tables. Any other, such as the reference, is asked for
 * every entry. False if there is no memory. */
static bool get_kernel_tables(const hr_spot *spot, kernel_tables *tables) {
    if (!spot->kernel_is_foreign) {
        const hr_order *order = &hr_orders[spot->rules->order];
        *tables = (kernel_tables){order->by_faces[CARDS - 5], order->by_mask, NULL};
        return true;
    }
    hr_rank *memory = malloc((FACE_INDEXES + HR_FACE_MASKS) * sizeof *memory);
    if (memory == NULL) {
        return false;
    }
    ask_by_faces(spot, memory);
    ask_by_mask(spot, memory + FACE_INDEXES);
    *tables = (kernel_tables){memory, memory + FACE_INDEXES, memory};
    return true;
}

typedef struct {
    hr_runouts *runouts;
    kernel_tables tables;
    unsigned pair_count;
    const hr_group *pairs[HR_FACE_PAIRS];   /* one group of each face pair in play */
    uint8_t suits[HR_FACE_PAIRS][HR_FORMS]; /* as in a group, over all players */
    /* Tally keys of the faces alone. */
    uint64_t board_key;
    uint64_t other_keys[3][HR_FACE_PAIRS];
    uint64_t *multiset_keys;
} ranking;

static void list_multiset_keys(unsigned size, uint64_t *keys) {
    uint8_t faces[HR_MAX_ANY_CARDS] = {0};
    do {
        uint64_t key = 0;
        for (unsigned i = 0; i < size; i++) {
            key += hr_key_of_face(faces[i]);
        }
        *keys++ = key;
    } while (hr_next_multiset(faces, size));
}

static void find_holdings(ranking *all, const hr_groups *groups) {
    bool seen[HR_FACE_PAIRS] = {false};
    for (unsigned seat = 0; seat < all->runouts->spot->players; seat++) {
        for (unsigned i = 0; i < groups[seat].count; i++) {
            const hr_group *group = &groups[seat].at[i];
            if (!seen[group->face_pair]) {
                seen[group->face_pair] = true;
                all->pairs[all->pair_count++] = group;
            }
            for (unsigned form = 0; form < HR_FORMS; form++) {
                all->suits[group->face_pair][form] |= group->suits[form];
            }
        }
    }
}

/* The lists of ranks are laid out twice: first with no memory, to learn how much they take. */
typedef struct {
    hr_rank *memory;
    size_t used;
} layout;

static hr_rank *take_ranks(layout *space, size_t columns) {
    hr_rank *own = space->memory != NULL ? space->memory + space->used : NULL;
    space->used += columns;
    return own;
}

static void lay_out_family(const ranking *all, hr_suit_family *family, layout *space) {
    for (unsigned pair = 0; pair < HR_FACE_PAIRS; pair++) {
        for (unsigned form = 0; form < HR_FORMS; form++) {
            if ((all->suits[pair][form] & family->suits) != 0) {
                const size_t columns = hr_flush_columns(family, hr_form_cards(form));
                family->real[pair][form] = take_ranks(space, columns);
                if (columns > family->plain_columns) {
                    family->plain_columns = columns;
                }
            }
        }
    }
    for (unsigned i = 0; i < all->pair_count; i++) {
        family->plain[all->pairs[i]->face_pair] = take_ranks(space, family->plain_columns);
    }
}

static size_t lay_out_ranks(const ranking *all, hr_rank *memory) {
    hr_runouts *runouts = all->runouts;
    layout space = {.used = 0};
    space.memory = memory;
    for (unsigned i = 0; i < all->pair_count; i++) {
        runouts->plain[all->pairs[i]->face_pair] = take_ranks(&space, runouts->multisets);
    }
    for (unsigned i = 0; i < runouts->family_count; i++) {
        lay_out_family(all, &runouts->families[i], &space);
    }
    return space.used;
}

static void rank_by_faces(const hr_rank *by_faces, uint64_t common, const uint64_t *keys,
                          size_t count, hr_rank *ranks) {
    for (size_t i = 0; i < count; i++) {
        ranks[i] = by_faces[hr_tally_index((hr_tally){.key = common + keys[i]}, HR_MAX_ANY_CARDS)];
    }
}

static void rank_plain_stretch(const ranking *all, const hr_suit_family *family,
                               const hr_board_stretch *stretch, uint64_t common, hr_rank *ranks) {
    uint64_t keys[HR_MAX_SUBSETS];
    for (size_t i = 0; i < stretch->subsets; i++) {
        keys[i] = 0;
        for (unsigned rest = family->subsets[stretch->first_subset + i]; rest; rest &= rest - 1) {
            keys[i] += hr_key_of_face((unsigned)__builtin_ctz(rest));
        }
    }
    for (size_t i = 0; i < stretch->multisets; i++) {
        rank_by_faces(all->tables.by_faces, common + all->other_keys[stretch->others][i], keys,
                      stretch->subsets, ranks + i * stretch->subsets);
    }
}

/* Beside a flush, seven cards hold nothing better, so the other suits do not matter. */
static void rank_flush_stretch(const ranking *all, const hr_suit_family *family,
                               const hr_board_stretch *stretch, unsigned in_hand, hr_rank *ranks) {
    const uint16_t *subsets = family->subsets + stretch->first_subset;
    for (size_t i = 0; i < stretch->subsets; i++) {
        ranks[i] = all->tables.by_mask[family->on_board | in_hand | subsets[i]];
    }
    for (size_t i = 1; i < stretch->multisets; i++) {
        memcpy(ranks + i * stretch->subsets, ranks, stretch->subsets * sizeof *ranks);
    }
}

static void rank_family(const ranking *all, const hr_suit_family *family, const hr_group *pair,
                        uint64_t common) {
    for (unsigned i = 0; i < family->stretch_count; i++) {
        const hr_board_stretch *stretch = &family->stretches[i];
        if (stretch->first_column < family->plain_columns) {
            rank_plain_stretch(all, family, stretch, common,
                               family->plain[pair->face_pair] + stretch->first_column);
        }
        for (unsigned form = 0; form < HR_FORMS; form++) {
            hr_rank *own = family->real[pair->face_pair][form];
            if (own != NULL && hr_can_flush(stretch, hr_form_cards(form))) {
                rank_flush_stretch(all, family, stretch, hr_form_faces(pair->faces, form),
                                   own + stretch->first_column);
            }
        }
    }
}

static void rank_face_pair(void *context, uint64_t chunk, void *scratch) {
    (void)scratch;
    const ranking *all = context;
    const hr_runouts *runouts = all->runouts;
    const hr_group *pair = all->pairs[chunk];
    const uint64_t common =
        all->board_key + hr_key_of_face(pair->faces[0]) + hr_key_of_face(pair->faces[1]);
    rank_by_faces(all->tables.by_faces, common, all->multiset_keys, runouts->multisets,
                  runouts->plain[pair->face_pair]);
    for (unsigned i = 0; i < runouts->family_count; i++) {
        rank_family(all, &runouts->families[i], pair, common);
    }
}

hr_status hr_rank_runouts(hr_runouts *runouts, const hr_groups *groups, hr_job *job,
                          hr_error *error) {
    ranking all = {.runouts = runouts};
    find_holdings(&all, groups);
    const size_t entries = lay_out_ranks(&all, NULL);
    /* The keys are too many for the stack, so they go in front of the ranks. */
    runouts->memory = malloc(runouts->multisets * sizeof(uint64_t) + entries * sizeof(hr_rank));
    if (runouts->memory == NULL || !get_kernel_tables(runouts->spot, &all.tables)) {
        return hr_fail_memory(error);
    }
    all.multiset_keys = runouts->memory;
    lay_out_ranks(&all, (hr_rank *)(all.multiset_keys + runouts->multisets));
    for (unsigned i = 0; i < runouts->spot->board.count; i++) {
        all.board_key += hr_key_of_face(hr_face(runouts->spot->board.cards[i]));
    }
    for (unsigned others = 0; others < HR_COUNT_OF(all.other_keys); others++) {
        list_multiset_keys(others, all.other_keys[others]);
    }
    list_multiset_keys(runouts->missing, all.multiset_keys);

    const hr_stage stage = {
        .work = rank_face_pair, .context = &all, .chunks = all.pair_count, .cost = (double)entries};
    const hr_status status = hr_run_stage(job, &stage, error);
    free(all.tables.memory);
    return status;
}
