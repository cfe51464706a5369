/* Stops the build unless the hashes are perfect. */
#include "gen.h"

#include "lib/core/combinations.h"

#include <stdlib.h>

/* The index as the vector kernels add it up, byte overflow and all. */
static unsigned index_by_bytes(const all_tables *tables, const face_set *faces) {
    uint8_t low = 0;
    uint8_t high = 0;
    unsigned wide = 0;
    for (unsigned i = 0; i < faces->count; i++) {
        const hr_term_bytes *term = &tables->terms[i];
        if (i < HR_NARROW_TERMS) {
            low += term->low[faces->face[i]];
            high += term->high[faces->face[i]];
        } else {
            wide += term->low[faces->face[i]] + 256U * term->high[faces->face[i]];
        }
    }
    return low + (unsigned)high * HR_NARROW_RADIX + wide;
}

static unsigned index_by_key(const all_tables *tables, uint64_t key, unsigned count) {
    return (unsigned)tables->tally.lower_part[(uint32_t)key] +
           tables->tally.upper_part[count - 3][key >> HR_KEY_UPPER_SHIFT];
}

/* The n-th multiset has index n, by either route: so no two collide. */
static void prove_face_indexes(const all_tables *tables, unsigned count) {
    face_set faces = {.count = count};
    unsigned expected = 0;
    do {
        uint64_t key = 0;
        for (unsigned i = 0; i < count; i++) {
            key += tables->tally.keys[hr_make_card(faces.face[i], 0)];
        }
        require(index_by_bytes(tables, &faces) == expected, "the vector hash collides");
        require(most_of_one_face(&faces) > HR_SUITS || index_by_key(tables, key, count) == expected,
                "the scalar hash collides");
        require(index_by_key(tables, key, count) < face_index_count(count),
                "five of a kind indexes past the table");
        expected++;
    } while (next_face_set(&faces));
    require(expected == face_index_count(count), "the face index has gaps");
}

typedef struct {
    face_set faces;
    bool one_suit;
} slot_owner;

/* A hand's class follows from its faces and whether they share a suit. So it is enough that all
 * the hands in one slot agree on those two things. */
static void claim_slot(const all_tables *tables, const hr_card cards[5], slot_owner *owners) {
    slot_owner hand = {{.count = 5}, true};
    uint64_t key = 0;
    for (unsigned i = 0; i < 5; i++) {
        hand.faces.face[i] = (uint8_t)hr_face(cards[i]);
        hand.one_suit &= hr_suit(cards[i]) == hr_suit(cards[0]);
        key += tables->tally.keys[cards[i]];
    }
    const unsigned index = index_by_key(tables, key, 5);
    require(index == index_by_bytes(tables, &hand.faces), "the two hashes disagree");
    slot_owner *owner = &owners[index + (hand.one_suit ? HR_FLUSH_OFFSET : 0)];
    if (owner->faces.count == 0) {
        *owner = hand;
    }
    bool same = owner->one_suit == hand.one_suit;
    for (unsigned i = 0; i < 5; i++) {
        same &= owner->faces.face[i] == hand.faces.face[i];
    }
    require(same, "two classes share a slot");
}

static void prove_slot(const order_tables *order, const slot_owner *owner, hr_rank rank) {
    const hr_class class = classify(order->rules, &owner->faces, owner->one_suit);
    require((rank == 0) == (class.category == HR_CATEGORY_INVALID), "a hand has no rank");
    if (rank != 0 && rank != HR_NO_LOW) {
        require(weakness(order->rules, &class) == weakness(order->rules, &order->classes[rank]),
                "a slot holds another class's rank");
    }
}

static void prove_every_hand(const all_tables *tables) {
    const size_t slots = tables->orders[HR_ORDER_HIGH].by_faces[0].count;
    slot_owner *owners = allocate(slots, sizeof *owners);
    hr_card cards[5] = {0, 1, 2, 3, 4};
    unsigned hands = 0;
    do {
        claim_slot(tables, cards, owners);
        hands++;
    } while (hr_next_combination(cards, 5, HR_DECK));
    require(hands == 2598960, "not every hand was visited");
    for (const order_tables *order = tables->orders; order < tables->orders + HR_ORDER_COUNT;
         order++) {
        for (size_t slot = 0; slot < order->by_faces[0].count; slot++) {
            if (owners[slot].faces.count != 0) {
                prove_slot(order, &owners[slot], order->by_faces[0].ranks[slot]);
            }
        }
    }
    free(owners);
}

/* Suits in turn make no flush, and no card twice. */
static void prove_hand_plain(const all_tables *tables, unsigned count) {
    const struct hr_hand_layout_v1 *hand = &tables->hand;
    face_set faces = {.count = count};
    do {
        if (most_of_one_face(&faces) > HR_SUITS) {
            continue;
        }
        uint64_t key = 0;
        for (unsigned i = 0; i < count; i++) {
            key += hand->keys[hr_make_card(faces.face[i], i % HR_SUITS)];
        }
        const rank_table *by_faces = tables->orders[HR_ORDER_HIGH].by_faces;
        require((key & (HR_HAND_FLUSH_ | HR_HAND_TOO_MANY_)) == 0 &&
                    hand->ranks[hand->rows[(uint32_t)key >> 16] + (uint32_t)key] ==
                        (count < 5 ? 0 : by_faces[count - 5].ranks[face_index(&faces)]),
                "the hash of handrank/hand.h collides");
    } while (next_face_set(&faces));
}

/* The rows for flushes lie over no others, as prove_hand_plain shows. */
static void prove_flush_places(const all_tables *tables) {
    const struct hr_hand_layout_v1 *hand = &tables->hand;
    for (unsigned mask = 0; mask < HR_FACE_MASKS; mask++) {
        const int count = __builtin_popcount(mask);
        uint32_t place = HR_EMPTY_SUIT_PLACE;
        for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
            place += tables->face_steps.suited[__builtin_ctz(rest)];
        }
        require(count < 5 || count > HR_MAX_ANY_CARDS ||
                    hand->ranks[hand->rows[place >> 16] + place] ==
                        tables->orders[HR_ORDER_HIGH].by_mask.ranks[mask],
                "a flush's place leads to another rank");
    }
}

void prove(const all_tables *tables) {
    for (unsigned count = 3; count <= HR_MAX_ANY_CARDS; count++) {
        prove_face_indexes(tables, count);
    }
    for (unsigned count = 0; count <= HR_MAX_ANY_CARDS; count++) {
        prove_hand_plain(tables, count);
    }
    prove_flush_places(tables);
    prove_every_hand(tables);
}
