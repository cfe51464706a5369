/* The two ways to the face index: byte terms for vectors, and additive keys for scalar code. */
#include "gen.h"

void build_term_bytes(hr_term_bytes terms[HR_MAX_ANY_CARDS]) {
    for (unsigned position = 0; position < HR_MAX_ANY_CARDS; position++) {
        /* The first two terms fit a byte whole, which saves the kernels their high halves. */
        const unsigned radix = position >= 2 && position < HR_NARROW_TERMS ? HR_NARROW_RADIX : 256;
        for (unsigned face = 0; face <= HR_FACES; face++) { /* board views use one more */
            terms[position].low[face] = (uint8_t)(hr_face_term(position, face) % radix);
            terms[position].high[face] = (uint8_t)(hr_face_term(position, face) / radix);
        }
    }
}

static uint64_t face_key(unsigned face) {
    uint64_t key = face < HR_LOWER_FACES ? 1 : UINT64_C(1) << HR_KEY_UPPER_SHIFT;
    for (unsigned power = 0; power < face % HR_LOWER_FACES; power++) {
        key *= 5;
    }
    return key;
}

/* Lower faces fill the sorted positions from the bottom and upper faces from the top, so each
 * part of the index depends on its own field of the key alone. */
static void add_index_parts(hr_tally_tables *tally, const face_set *faces) {
    uint64_t key = 0;
    unsigned lower = 0;
    unsigned upper = 0;
    for (unsigned i = 0; i < faces->count; i++) {
        key += face_key(faces->face[i]);
        *(faces->face[i] < HR_LOWER_FACES ? &lower : &upper) += hr_face_term(i, faces->face[i]);
    }
    tally->lower_part[(uint32_t)key] = (uint16_t)lower;
    tally->upper_part[faces->count - 3][key >> HR_KEY_UPPER_SHIFT] = (uint16_t)upper;
}

void build_tally(hr_tally_tables *tally) {
    for (unsigned number = 0; number < 256; number++) {
        const unsigned face = hr_face((hr_card)number);
        const unsigned suit = hr_suit((hr_card)number);
        if (number < HR_DECK) {
            tally->keys[number] = face_key(face) + (UINT64_C(1) << (HR_KEY_SUITS_SHIFT + 4 * suit));
        } else {
            tally->keys[number] = UINT64_C(1) << HR_KEY_NON_CARD_SHIFT;
        }
        tally->bits[number] = number < HR_LARGEST_DECK ? hr_tally_bit((hr_card)number) : 0;
    }
    for (unsigned count = 3; count <= HR_MAX_ANY_CARDS; count++) {
        face_set faces = {.count = count};
        do {
            if (most_of_one_face(&faces) <= HR_SUITS) {
                add_index_parts(tally, &faces);
            }
        } while (next_face_set(&faces));
    }
}
