/* The games with wild cards. Their ranks are `high`'s, below the fives of a kind. */
#include "gen.h"

#include "lib/core/games.h"

#include <string.h>

static void list_classes(const order_tables *high, order_tables *wild) {
    wild->rules = &all_rules[HR_ORDER_WILD];
    wild->class_count = HR_FIVES_OF_A_KIND + high->class_count;
    wild->classes = allocate(wild->class_count + 1, sizeof(hr_class));
    for (unsigned face = 0; face < HR_FACES; face++) {
        hr_class *five = &wild->classes[HR_FACES - face];
        *five = (hr_class){.category = HR_CATEGORY_FIVE_OF_A_KIND, .size = 5};
        memset(five->faces, (int)face, sizeof five->faces);
    }
    memcpy(wild->classes + HR_FIVES_OF_A_KIND + 1, high->classes + 1,
           high->class_count * sizeof(hr_class));
}

/* Five to seven faces in mixed suits, with any number of each. */
static hr_rank rank_faces(const all_tables *tables, const face_set *faces) {
    if (most_of_one_face(faces) >= 5) {
        return (hr_rank)(HR_FACES - faces->face[faces->count / 2]);
    }
    const rank_table *high = &tables->orders[HR_ORDER_HIGH].by_faces[faces->count - 5];
    return HR_FIVES_OF_A_KIND + high->ranks[face_index(faces)];
}

/* The best that the wild cards can add to these faces. */
static hr_rank rank_with_wilds(const all_tables *tables, hr_wild_id kind, face_set natural,
                               unsigned wilds) {
    hr_rank best = 0;
    face_set chosen = {.count = wilds};
    do {
        face_set faces = natural;
        for (unsigned i = 0; i < wilds; i++) {
            faces = with_face(faces, chosen.face[i]);
        }
        const hr_rank rank = rank_faces(tables, &faces);
        if (kind != HR_WILD_BUG || wilds == 0 || chosen.face[0] == HR_ACE ||
            tables->orders[HR_ORDER_WILD].classes[rank].category == HR_CATEGORY_STRAIGHT) {
            best = better_rank(best, rank);
        }
    } while (next_face_set(&chosen));
    return best;
}

/* `count` cards that have a face, which any wild deuces are among. */
static rank_table tabulate(const all_tables *tables, hr_wild_id kind, unsigned count,
                           unsigned jokers) {
    const rank_table table = new_rank_table(face_index_count(count));
    face_set faces = {.count = count};
    do {
        if (most_of_one_face(&faces) > HR_SUITS) {
            continue;
        }
        face_set natural = faces;
        while (kind == HR_WILD_DEUCES && natural.face[0] == HR_DEUCE) {
            natural = without_position(natural, 0);
        }
        const unsigned wilds = jokers + count - natural.count;
        table.ranks[face_index(&faces)] = rank_with_wilds(tables, kind, natural, wilds);
    } while (next_face_set(&faces));
    return table;
}

static void build_keys(const hr_tally_tables *tally, const hr_rules *rules, wild_tables *wild) {
    const uint64_t suit_counts = UINT64_C(0xFFFF) << HR_KEY_SUITS_SHIFT;
    const uint64_t any_wild = UINT64_C(0x1111) << HR_KEY_SUITS_SHIFT | 1U << HR_KEY_WILDS_SHIFT;
    memcpy(wild->keys, tally->keys, sizeof wild->keys);
    memcpy(wild->bits, tally->bits, sizeof wild->bits);
    for (hr_card card = 0; card < hr_deck_end(rules); card++) {
        if (hr_is_wild(rules, card)) {
            wild->keys[card] = any_wild + (card >= HR_JOKER ? 1U << HR_KEY_JOKERS_SHIFT
                                                            : tally->keys[card] & ~suit_counts);
            wild->bits[card] = hr_tally_bit(HR_JOKER + hr_suit(card));
        }
    }
}

static void build_game(all_tables *tables, const hr_rules *rules) {
    wild_tables *wild = &tables->wilds[rules->wild - HR_WILD_JOKERS];
    build_keys(&tables->tally, rules, wild);
    for (unsigned size = 5; size <= HR_MAX_ANY_CARDS; size++) {
        for (unsigned jokers = 0; jokers <= hr_count_jokers(rules); jokers++) {
            wild->by_faces[size - 5][jokers] = tabulate(tables, rules->wild, size - jokers, jokers);
        }
    }
}

/* Each wild card becomes a face that the suit lacks. */
static void build_flushes(all_tables *tables) {
    tables->wild_flushes = new_rank_table((size_t)(HR_MOST_WILDS + 1) * HR_FACE_MASKS);
    const hr_rank *natural = tables->orders[HR_ORDER_HIGH].by_mask.ranks;
    hr_rank *best = tables->wild_flushes.ranks;
    for (unsigned mask = 0; mask < HR_FACE_MASKS; mask++) {
        best[mask] = natural[mask] != 0 ? natural[mask] + HR_FIVES_OF_A_KIND : 0;
    }
    for (size_t at = HR_FACE_MASKS; at < tables->wild_flushes.count; at++) {
        for (unsigned face = 0; face < HR_FACES; face++) {
            best[at] = better_rank(best[at], best[(at - HR_FACE_MASKS) | 1U << face]);
        }
    }
}

void build_wild(all_tables *tables) {
    list_classes(&tables->orders[HR_ORDER_HIGH], &tables->orders[HR_ORDER_WILD]);
    build_flushes(tables);
    for (const hr_rules *rules = hr_games; rules < hr_games + HR_GAME_COUNT; rules++) {
        if (rules->wild != HR_WILD_NONE) {
            build_game(tables, rules);
        }
    }
}
