/* Numbers an order's classes and fills its rank tables. */
#include "gen.h"

#include <stdlib.h>

typedef struct {
    uint32_t weakness;
    hr_class class;
    hr_rank *slot; /* where its rank goes */
} candidate;

typedef struct {
    candidate items[2 * HR_FLUSH_OFFSET];
    size_t count;
} candidates;

static void consider(candidates *list, const order_rules *rules, const face_set *faces,
                     bool one_suit, hr_rank *slot) {
    const hr_class class = classify(rules, faces, one_suit);
    if (class.category != HR_CATEGORY_INVALID) {
        candidate *added = &list->items[list->count++];
        added->weakness = weakness(rules, &class);
        added->class = class;
        added->slot = slot;
    }
}

static int by_weakness(const void *a, const void *b) {
    const uint32_t first = ((const candidate *)a)->weakness;
    const uint32_t second = ((const candidate *)b)->weakness;
    return (first > second) - (first < second);
}

static void number_classes(candidates *list, order_tables *tables) {
    const unsigned worst_low = tables->rules->worst_low;
    qsort(list->items, list->count, sizeof list->items[0], by_weakness);
    tables->classes = allocate(list->count + 1, sizeof(hr_class));
    unsigned rank = 0;
    for (size_t i = 0; i < list->count; i++) {
        rank += i == 0 || list->items[i].weakness != list->items[i - 1].weakness;
        tables->classes[rank] = list->items[i].class;
        *list->items[i].slot = worst_low != 0 && rank > worst_low ? HR_NO_LOW : (hr_rank)rank;
    }
    require(rank <= HR_MOST_RANKS, "a game has more ranks than HR_MOST_RANKS");
    tables->class_count = worst_low != 0 ? worst_low : rank;
}

static void list_five_card_hands(candidates *list, order_tables *tables) {
    tables->by_faces[0] = new_rank_table(HR_FLUSH_OFFSET + face_index_count(5));
    face_set faces = {.count = 5};
    do {
        hr_rank *slot = &tables->by_faces[0].ranks[face_index(&faces)];
        consider(list, tables->rules, &faces, false, slot);
        consider(list, tables->rules, &faces, true, slot + HR_FLUSH_OFFSET);
    } while (next_face_set(&faces));
}

static void list_shorter_hands(candidates *list, order_tables *tables) {
    for (unsigned count = 1; count < 5; count++) {
        rank_table *table = &tables->by_few_faces[count - 1];
        *table = new_rank_table(face_index_count(count));
        face_set faces = {.count = count};
        do {
            consider(list, tables->rules, &faces, false, &table->ranks[face_index(&faces)]);
        } while (next_face_set(&faces));
    }
}

static void list_badugi_hands(candidates *list, order_tables *tables) {
    tables->by_mask = new_rank_table(HR_FACE_MASKS);
    for (unsigned mask = 1; mask < HR_FACE_MASKS; mask++) {
        if (__builtin_popcount(mask) <= HR_SUITS) {
            const face_set faces = faces_of_mask(mask);
            consider(list, tables->rules, &faces, false, &tables->by_mask.ranks[mask]);
        }
    }
}

/* The best five of n cards are the best five of some n - 1 of them. */
static void add_one_more_card(order_tables *tables, unsigned count) {
    const hr_rank *fewer = tables->by_faces[count - 6].ranks;
    tables->by_faces[count - 5] = new_rank_table(face_index_count(count));
    face_set faces = {.count = count};
    do {
        if (faces.face[0] < tables->rules->lowest_face || most_of_one_face(&faces) > HR_SUITS) {
            continue;
        }
        hr_rank *best = &tables->by_faces[count - 5].ranks[face_index(&faces)];
        for (unsigned i = 0; i < count; i++) {
            const face_set rest = without_position(faces, i);
            *best = better_rank(*best, fewer[face_index(&rest)]);
        }
    } while (next_face_set(&faces));
}

static void add_flushes(order_tables *tables) {
    tables->by_mask = new_rank_table(HR_FACE_MASKS);
    hr_rank *best = tables->by_mask.ranks;
    for (unsigned mask = 0; mask < HR_FACE_MASKS; mask++) {
        if (__builtin_popcount(mask) == 5) {
            const face_set faces = faces_of_mask(mask);
            best[mask] = tables->by_faces[0].ranks[HR_FLUSH_OFFSET + face_index(&faces)];
            continue;
        }
        for (unsigned face = 0; face < HR_FACES; face++) {
            best[mask] = better_rank(best[mask], best[mask & ~(1U << face)]);
        }
    }
}

void build_order(const order_rules *rules, order_tables *tables) {
    candidates *list = allocate(1, sizeof *list);
    tables->rules = rules;
    if (has_category(rules, HR_CATEGORY_ONE_CARD)) {
        list_badugi_hands(list, tables);
    } else {
        list_five_card_hands(list, tables);
    }
    if (rules == &all_rules[HR_ORDER_PARTIAL]) {
        list_shorter_hands(list, tables);
    }
    number_classes(list, tables);
    free(list);
    for (unsigned count = 6; count <= rules->most_cards; count++) {
        add_one_more_card(tables, count);
    }
    if (has_category(rules, HR_CATEGORY_FLUSH)) {
        add_flushes(tables);
    }
}
