/* The build-time generator: rules -> classes -> tables -> proof -> C file. */
#ifndef HANDRANK_GEN_GEN_H
#define HANDRANK_GEN_GEN_H

#include "lib/core/tables.h"
#include "lib/index/tables.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- faces.c: multisets of faces ---- */

typedef struct {
    unsigned count;
    uint8_t face[HR_MAX_ANY_CARDS]; /* ascending */
} face_set;

/* How many multisets of `count` faces there are. */
unsigned face_index_count(unsigned count);
unsigned face_index(const face_set *faces);
/* Steps from all deuces through every multiset, in index order. False after the last. */
bool next_face_set(face_set *faces);
face_set with_face(face_set faces, unsigned face);
face_set without_position(face_set faces, unsigned position);
face_set faces_of_mask(unsigned mask);
unsigned most_of_one_face(const face_set *faces);

/* ---- rules.c: what makes one hand better than another ---- */

typedef enum { ACE_HIGH, ACE_HIGH_OR_IN_LOWEST_STRAIGHT, ACE_LOW } ace_rule;

typedef struct {
    const char *name;
    const hr_category *ladder; /* weakest first in a high game; ends with HR_CATEGORY_INVALID */
    ace_rule ace;
    bool low_wins;
    unsigned lowest_face;
    unsigned most_cards;
    unsigned worst_low; /* if not 0, worse ranks become HR_NO_LOW */
} order_rules;

extern const order_rules all_rules[HR_ORDER_COUNT];

bool has_category(const order_rules *rules, hr_category category);
/* The class of these faces, in one suit or not. HR_CATEGORY_INVALID if the deck has no such hand.
 */
hr_class classify(const order_rules *rules, const face_set *faces, bool one_suit);
/* Smaller is better, and equal means the same class. */
uint32_t weakness(const order_rules *rules, const hr_class *class);

/* ---- orders.c, hashes.c, hand.c, omaha.c, wild.c, index.c: the tables ---- */

typedef struct {
    hr_rank *ranks;
    size_t count;
} rank_table;

typedef struct {
    const order_rules *rules;
    hr_class *classes; /* by rank, from 1 */
    unsigned class_count;
    rank_table by_faces[3];
    rank_table by_mask;
    rank_table by_few_faces[4]; /* in `partial` */
} order_tables;

typedef struct {
    uint64_t keys[256], bits[256];
    rank_table by_faces[3][HR_MOST_JOKERS + 1];
} wild_tables;

typedef struct {
    order_tables orders[HR_ORDER_COUNT];
    hr_term_bytes terms[HR_MAX_ANY_CARDS];
    hr_tally_tables tally;
    struct hr_hand_layout_v1 hand;
    uint64_t suit_keys[HR_FACE_MASKS];
    hr_face_steps face_steps;
    rank_table omaha_rows[3];
    rank_table one_face_rows[2];
    rank_table omaha_lows;
    wild_tables wilds[HR_WILD_COUNT - 1];
    rank_table wild_flushes;
    hr_index_tables index;
} all_tables;

void build_order(const order_rules *rules, order_tables *tables);
void build_term_bytes(hr_term_bytes terms[HR_MAX_ANY_CARDS]);
void build_tally(hr_tally_tables *tally);
void build_hand(all_tables *tables);
void build_omaha(all_tables *tables);
void build_wild(all_tables *tables);
void build_index(hr_index_tables *index);

/* ---- games.c, prove.c, emit.c ---- */

void check_games(void);
void prove(const all_tables *tables);
void emit(const all_tables *tables, FILE *out);

/* ---- for all ---- */

/* Stops the build if the condition is false. */
static inline void require(bool condition, const char *what) {
    if (!condition) {
        (void)fprintf(stderr, "handrank-gen: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static inline void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    require(memory != NULL, "out of memory");
    return memory;
}

static inline rank_table new_rank_table(size_t count) {
    return (rank_table){allocate(count, sizeof(hr_rank)), count};
}

/* The better of two ranks, where 0 means none. */
static inline hr_rank better_rank(hr_rank a, hr_rank b) {
    return a == 0 || (b != 0 && b < a) ? b : a;
}

#endif
