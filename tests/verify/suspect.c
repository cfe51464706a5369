/* A five-card evaluator that shares nothing with handrank, and has whichever fault it is told to.
 *
 * Usage: suspect pairs|scores FAULT [DETAIL] */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH };
enum { FACES = 13, WHEEL = 0x100F, HAND_BYTES = 15 };

static const char face_letters[] = "23456789TJQKA";

static struct {
    bool no_wheel, wrap_around, no_last_kicker, suits_break_ties, straight_beats_flush;
    bool no_straight_flush, house_by_highest_card, trusts_card_order, higher_kicker_loses;
    const char *one_class; /* such as "J9742", which then ties with the next better class */
    const char *one_hand;  /* in any order; scores a little too much */
} fault;

static bool is_a_run(unsigned faces) {
    return faces >> __builtin_ctz(faces) == 0x1F;
}

static bool is_straight(unsigned faces) {
    const bool wraps = faces == 0x1807 || faces == 0x1C03 || faces == 0x1E01;
    return is_a_run(faces) || (faces == WHEEL && !fault.no_wheel) || (wraps && fault.wrap_around);
}

static int category_of(const int copies[FACES], unsigned faces, bool one_suit) {
    int most = 0;
    for (int face = 0; face < FACES; face++) {
        most = copies[face] > most ? copies[face] : most;
    }
    switch (__builtin_popcount(faces)) {
    case 2:
        return most == 4 ? QUADS : FULL_HOUSE;
    case 3:
        return most == 3 ? TRIPS : TWO_PAIR;
    case 4:
        return PAIR;
    default:
        if (one_suit) {
            return is_straight(faces) && !fault.no_straight_flush ? STRAIGHT_FLUSH : FLUSH;
        }
        return is_straight(faces) ? STRAIGHT : HIGH_CARD;
    }
}

/* Sets first, then high before low, as hexadecimal digits. Spells them too. */
static long order_faces(const int copies[FACES], char spelt[6]) {
    long digits = 0;
    for (int n = 4; n > 0; n--) {
        for (int face = FACES - 1; face >= 0; face--) {
            for (int i = 0; copies[face] == n && i < n; i++) {
                digits = digits * 16 + face;
                *spelt++ = face_letters[face];
            }
        }
    }
    return digits;
}

static long spoil_tiebreak(long tiebreak, int category, unsigned faces, int first_face) {
    if (fault.no_last_kicker && category == PAIR) {
        return tiebreak & ~0xFL;
    }
    if (fault.higher_kicker_loses && category == TWO_PAIR) {
        return tiebreak ^ 0xF;
    }
    if (fault.house_by_highest_card && category == FULL_HOUSE) {
        return faces;
    }
    if (fault.trusts_card_order && category == FLUSH) {
        return tiebreak | (long)first_face << 20;
    }
    return tiebreak;
}

static long score_hand(const char *hand) {
    int copies[FACES] = {0};
    unsigned faces = 0;
    bool one_suit = true;
    for (int at = 0; at < HAND_BYTES; at += 3) {
        const long face = strchr(face_letters, hand[at]) - face_letters;
        copies[face]++;
        faces |= 1U << face;
        one_suit &= hand[at + 1] == hand[1];
    }
    int category = category_of(copies, faces, one_suit);
    char spelt[6] = "";
    long tiebreak = order_faces(copies, spelt);
    if (faces == WHEEL && (category == STRAIGHT || category == STRAIGHT_FLUSH)) {
        tiebreak = 0;
    }
    tiebreak =
        spoil_tiebreak(tiebreak, category, faces, strchr(face_letters, hand[0]) - face_letters);
    tiebreak += fault.one_class != NULL && !one_suit && strcmp(spelt, fault.one_class) == 0;
    if (fault.straight_beats_flush && (category == STRAIGHT || category == FLUSH)) {
        category = STRAIGHT + FLUSH - category;
    }
    bool is_the_hand = fault.one_hand != NULL;
    for (int at = 0; is_the_hand && at < HAND_BYTES; at += 3) {
        is_the_hand = strstr(fault.one_hand, (char[]){hand[at], hand[at + 1], '\0'}) != NULL;
    }
    return ((long)category << 24 | tiebreak) * 2 +
           (is_the_hand || (fault.suits_break_ties && hand[1] == 'S'));
}

static void choose_fault(const char *name, const char *detail) {
    fault.no_wheel = strcmp(name, "no-wheel") == 0;
    fault.wrap_around = strcmp(name, "wrap-around") == 0;
    fault.no_last_kicker = strcmp(name, "no-last-kicker") == 0;
    fault.suits_break_ties = strcmp(name, "suits-break-ties") == 0;
    fault.straight_beats_flush = strcmp(name, "straight-beats-flush") == 0;
    fault.no_straight_flush = strcmp(name, "no-straight-flush") == 0;
    fault.house_by_highest_card = strcmp(name, "house-by-highest-card") == 0;
    fault.trusts_card_order = strcmp(name, "trusts-card-order") == 0;
    fault.higher_kicker_loses = strcmp(name, "higher-kicker-loses") == 0;
    fault.one_class = strcmp(name, "one-class") == 0 ? detail : NULL;
    fault.one_hand = strcmp(name, "one-hand") == 0 ? detail : NULL;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        return EXIT_FAILURE;
    }
    const bool pairs = strcmp(argv[1], "pairs") == 0;
    choose_fault(argv[2], argv[3]);
    for (char line[64]; fgets(line, sizeof line, stdin) != NULL;) {
        const long black = score_hand(line);
        if (pairs) {
            const long white = score_hand(line + HAND_BYTES);
            puts(black > white ? "Black wins." : white > black ? "White wins." : "Tie.");
        } else {
            printf("%ld\n", black);
        }
    }
    return EXIT_SUCCESS;
}
