/* The tables of handrank/hand.h: a perfect hash of every multiset of up to seven faces.
 *
 * Each face gets a row and a column, and a hand sums those of its cards. The rows are then slid
 * into one table, each to the first place where all its columns are free. */
#include "gen.h"

#include "lib/core/random.h"

#include <string.h>

enum {
    ROW_SHIFT = 16,
    COUNT_SHIFT = 30,
    SUITS_SHIFT = 40,
    SUIT_BITS = 6,
    SUIT_STEP = 7, /* five of these are the first to reach a field's top bit */
    COLUMNS = 1 << ROW_SHIFT,
    FACE_SPREAD = 2048,
    MULTISETS = 76155,
    PLACES = HR_COUNT_OF(hr_hand_tables_v1.ranks)
};

typedef struct {
    uint16_t row, column;
    hr_rank rank;
} entry;

typedef struct {
    const entry *entries;
    unsigned count;
    unsigned cards; /* modulo 4 */
} row;

typedef struct {
    entry entries[MULTISETS];
    row rows[MULTISETS];
    size_t row_count;
    uint64_t taken[PLACES / 64 + 2];
} packing;

static uint64_t key_of(const uint64_t face_keys[HR_FACES], const face_set *faces) {
    uint64_t key = 0;
    for (unsigned i = 0; i < faces->count; i++) {
        key += face_keys[faces->face[i]] + (UINT64_C(1) << COUNT_SHIFT);
    }
    return key;
}

static int by_row_and_column(const void *a, const void *b) {
    const entry *first = a;
    const entry *second = b;
    return first->row != second->row ? first->row - second->row : first->column - second->column;
}

static void list_entries(const order_tables *high, const uint64_t face_keys[HR_FACES],
                         entry *entries) {
    size_t listed = 0;
    for (unsigned count = 0; count <= HR_MAX_ANY_CARDS; count++) {
        face_set faces = {.count = count};
        do {
            if (most_of_one_face(&faces) <= HR_SUITS) {
                const uint64_t key = key_of(face_keys, &faces);
                require(listed < MULTISETS, "there are more multisets than expected");
                entries[listed++] =
                    (entry){(uint16_t)(key >> ROW_SHIFT), (uint16_t)key,
                            count < 5 ? 0 : high->by_faces[count - 5].ranks[face_index(&faces)]};
            }
        } while (next_face_set(&faces));
    }
    qsort(entries, MULTISETS, sizeof *entries, by_row_and_column);
}

/* The rows of seven cards come first, so that they lie together, in half the cache. Long rows are
 * the hardest to place, and short ones fill their gaps. */
static int by_turn(const void *a, const void *b) {
    const row *first = a;
    const row *second = b;
    if (first->cards != second->cards) {
        return (int)second->cards - (int)first->cards;
    }
    return first->count != second->count ? (int)second->count - (int)first->count
                                         : first->entries->row - second->entries->row;
}

/* False if two multisets have the same row and column. */
static bool list_rows(packing *work) {
    work->row_count = 0;
    for (const entry *next = work->entries; next < work->entries + MULTISETS; next++) {
        if (next == work->entries || next[-1].row != next->row) {
            work->rows[work->row_count++] = (row){next, 0, next->row >> (COUNT_SHIFT - ROW_SHIFT)};
        } else if (next[-1].column == next->column) {
            return false;
        }
        work->rows[work->row_count - 1].count++;
    }
    qsort(work->rows, work->row_count, sizeof work->rows[0], by_turn);
    return true;
}

/* Tries 64 starts at a time. */
static size_t first_free_start(const packing *work, const row *next) {
    size_t start = 0;
    for (; start + COLUMNS <= PLACES; start += 64) {
        uint64_t blocked = 0;
        for (unsigned i = 0; i < next->count; i++) {
            const size_t place = start + next->entries[i].column;
            const uint64_t *words = work->taken + place / 64;
            blocked |= words[0] >> place % 64 | words[1] << 1 << (63 - place % 64);
        }
        if (blocked != UINT64_MAX) {
            return start + (size_t)__builtin_ctzll(~blocked);
        }
    }
    return start;
}

/* False if they do not fit. Every row has room for every column, so no key reads past the table. */
static bool place_rows(packing *work, struct hr_hand_layout_v1 *hand) {
    memset(work->taken, 0, sizeof work->taken);
    memset(hand, 0, sizeof *hand);
    /* A row that no hand uses may start anywhere. This makes neighbours equal, which compresses. */
    for (uint32_t i = 0; i < HR_COUNT_OF(hand->rows); i++) {
        hand->rows[i] = i % 2 << ROW_SHIFT;
    }
    for (const row *next = work->rows; next < work->rows + work->row_count; next++) {
        const size_t start = first_free_start(work, next);
        if (start + COLUMNS > PLACES) {
            return false;
        }
        hand->rows[next->entries->row] = (uint32_t)start;
        for (unsigned i = 0; i < next->count; i++) {
            const size_t place = start + next->entries[i].column;
            work->taken[place / 64] |= UINT64_C(1) << place % 64;
            hand->ranks[place] = next->entries[i].rank;
        }
    }
    for (uint32_t i = 0; i < HR_COUNT_OF(hand->rows); i++) {
        hand->rows[i] -= i << ROW_SHIFT;
    }
    return true;
}

static void find_hash(all_tables *tables, uint64_t face_keys[HR_FACES]) {
    packing *work = allocate(1, sizeof *work);
    hr_random random = hr_random_stream(0, 0);
    unsigned tries = 0;
    do {
        require(tries++ < 100, "found no hash for handrank/hand.h");
        for (unsigned face = 0; face < HR_FACES; face++) {
            face_keys[face] = (uint64_t)hr_random_below(&random, FACE_SPREAD) << ROW_SHIFT;
            face_keys[face] += hr_random_below(&random, FACE_SPREAD);
        }
        list_entries(&tables->orders[HR_ORDER_HIGH], face_keys, work->entries);
    } while (!list_rows(work) || !place_rows(work, &tables->hand));
    free(work);
}

/* Where the header's product puts a suit's faces: face f at bit 4 * f, modulo 13. */
static unsigned folded(unsigned faces) {
    unsigned bits = 0;
    for (unsigned face = 0; face < HR_FACES; face++) {
        bits |= (faces >> face & 1) << HR_SUITS * face % HR_FACES;
    }
    return bits;
}

/* No sum of faces reaches the last three rows, or the end of the ranks. */
static void add_flush_rows(all_tables *tables) {
    struct hr_hand_layout_v1 *hand = &tables->hand;
    for (uint32_t count = 5; count <= HR_MAX_ANY_CARDS; count++) {
        const uint32_t last = (HR_EMPTY_SUIT_PLACE + count * HR_SUITED_ROW_STEP) >> ROW_SHIFT;
        hand->rows[last] = PLACES - COLUMNS - (last << ROW_SHIFT);
    }
    memcpy(hand->ranks + PLACES - HR_FACE_MASKS, tables->orders[HR_ORDER_HIGH].by_mask.ranks,
           HR_FACE_MASKS * sizeof(hr_rank));
    for (unsigned face = 0; face < HR_FACES; face++) {
        tables->face_steps.plain[face] = (uint32_t)hand->keys[hr_make_card(face, 0)];
        tables->face_steps.suited[face] = HR_SUITED_ROW_STEP + (1U << face);
    }
}

void build_hand(all_tables *tables) {
    uint64_t face_keys[HR_FACES];
    find_hash(tables, face_keys);
    for (unsigned number = 0; number < 256; number++) {
        const face_set face = {1, {(uint8_t)hr_face((hr_card)number)}};
        const unsigned suit_shift = SUITS_SHIFT + SUIT_BITS * hr_suit((hr_card)number);
        tables->hand.keys[number] =
            number < HR_DECK ? key_of(face_keys, &face) + ((uint64_t)SUIT_STEP << suit_shift)
                             : (uint64_t)(HR_MAX_ANY_CARDS + 1) << COUNT_SHIFT;
    }
    add_flush_rows(tables);
    for (unsigned mask = 0; mask < HR_FACE_MASKS; mask++) {
        tables->hand.flushes[folded(mask)] = tables->orders[HR_ORDER_HIGH].by_mask.ranks[mask];
        if (__builtin_popcount(mask) > HR_MAX_ANY_CARDS) {
            tables->suit_keys[mask] = tables->hand.keys[HR_DECK];
            continue;
        }
        const face_set faces = faces_of_mask(mask);
        const uint64_t flush = faces.count >= 5 ? (uint64_t)5 * SUIT_STEP << SUITS_SHIFT : 0;
        tables->suit_keys[mask] = key_of(face_keys, &faces) + flush;
    }
}
