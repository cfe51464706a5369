#include "lib/core/describe.h"

#include "lib/core/games.h"

static const char *const face_names[HR_FACES] = {"deuce", "three", "four", "five", "six",
                                                 "seven", "eight", "nine", "ten",  "jack",
                                                 "queen", "king",  "ace"};

typedef struct {
    const char *name;
    const char *article; /* what goes before it in a sentence */
    uint8_t second;      /* where the faces name a second set, or 0 */
    uint8_t kickers;     /* where the kickers start; 5 if there are none */
} category_words;

static const category_words categories[] = {
    [HR_CATEGORY_INVALID] = {"invalid", "", 0, 5},
    [HR_CATEGORY_HIGH_CARD] = {"high card", "", 0, 1},
    [HR_CATEGORY_PAIR] = {"pair", "a ", 0, 2},
    [HR_CATEGORY_TWO_PAIR] = {"two pair", "", 2, 4},
    [HR_CATEGORY_THREE_OF_A_KIND] = {"three of a kind", "", 0, 3},
    [HR_CATEGORY_STRAIGHT] = {"straight", "a ", 0, 5},
    [HR_CATEGORY_FLUSH] = {"flush", "a ", 0, 1},
    [HR_CATEGORY_FULL_HOUSE] = {"full house", "a ", 3, 5},
    [HR_CATEGORY_FOUR_OF_A_KIND] = {"four of a kind", "", 0, 4},
    [HR_CATEGORY_STRAIGHT_FLUSH] = {"straight flush", "a ", 0, 5},
    [HR_CATEGORY_ONE_CARD] = {"one card", "", 0, 1},
    [HR_CATEGORY_TWO_CARDS] = {"two cards", "", 0, 1},
    [HR_CATEGORY_THREE_CARDS] = {"three cards", "", 0, 1},
    [HR_CATEGORY_FOUR_CARDS] = {"four cards", "", 0, 1},
    [HR_CATEGORY_FIVE_OF_A_KIND] = {"five of a kind", "", 0, 5},
};

/* NULL for an unknown game or rank. */
static const hr_class *class_of(hr_game game, hr_rank rank) {
    if (rank == 0 || rank > hr_rank_count(game)) {
        return NULL;
    }
    return &hr_orders[hr_games[game].order].classes[rank];
}

hr_category hr_rank_category(hr_game game, hr_rank rank) {
    const hr_class *class = class_of(game, rank);
    return class != NULL ? (hr_category) class->category : HR_CATEGORY_INVALID;
}

const char *hr_category_name(hr_category category) {
    return categories[(unsigned)category < HR_COUNT_OF(categories) ? category : 0].name;
}

static void add_face(hr_text *text, const char *before, unsigned face, const char *after) {
    hr_text_add(text, before);
    hr_text_add(text, face_names[face]);
    hr_text_add(text, after);
}

static void add_plural(hr_text *text, const char *before, unsigned face) {
    add_face(text, before, face, face == HR_SIX ? "es" : "s");
}

/* Hands that players name by their cards, as in "7-5-4-3-2". */
static bool is_a_low(hr_game game, const hr_class *class) {
    return hr_orders[hr_games[game].order].low_wins &&
           (class->category == HR_CATEGORY_HIGH_CARD || class->category >= HR_CATEGORY_ONE_CARD);
}

/* The hand without its kickers: "pair of nines". */
static void add_made_hand(hr_text *text, hr_game game, const hr_class *class) {
    const category_words *words = &categories[class->category];
    const unsigned top = class->faces[0];
    if (class->category == HR_CATEGORY_HIGH_CARD) {
        add_face(text, "", top, is_a_low(game, class) ? " low" : " high");
        return;
    }
    hr_text_add(text, words->name);
    if (class->category == HR_CATEGORY_PAIR) {
        add_plural(text, " of ", top);
    } else if (class->size > 1 && class->faces[1] == top) {
        add_plural(text, ", ", top);
    } else {
        add_face(text, ", ", top, is_a_low(game, class) ? " low" : " high");
    }
    if (words->second != 0) {
        add_plural(text, class->category == HR_CATEGORY_TWO_PAIR ? " and " : " over ",
                   class->faces[words->second]);
    }
}

static void add_kickers(hr_text *text, const hr_class *class) {
    const unsigned first = categories[class->category].kickers;
    if (first + 1 == class->size) {
        const unsigned face = class->faces[first];
        add_face(text, face == HR_ACE || face == HR_EIGHT ? ", with an " : ", with a ", face,
                 " kicker");
        return;
    }
    for (unsigned i = first; i < class->size; i++) {
        const bool is_last = i + 1 == class->size;
        const char *before = i == first ? ", with " : is_last ? " and " : ", ";
        add_face(text, before, class->faces[i], is_last ? " kickers" : "");
    }
}

static void add_description(hr_text *text, hr_game game, const hr_class *class) {
    add_made_hand(text, game, class);
    if (!is_a_low(game, class)) {
        add_kickers(text, class);
        return;
    }
    for (unsigned i = 0; i < class->size; i++) {
        hr_text_add(text, i == 0 ? ", " : "-");
        hr_text_add_bytes(text, &HR_FACE_LETTERS[class->faces[i]], 1);
    }
}

size_t hr_describe(hr_game game, hr_rank rank, char *text, size_t size) {
    hr_text out = hr_text_in(text, size);
    const hr_class *class = class_of(game, rank);
    if (class != NULL) {
        add_description(&out, game, class);
    } else {
        hr_text_add(&out, rank == HR_NO_LOW ? "no low" : "invalid");
    }
    return out.length;
}

void hr_text_add_hand(hr_text *text, hr_game game, hr_rank rank) {
    const hr_class *class = class_of(game, rank);
    if (class == NULL) {
        hr_text_add(text, "invalid");
        return;
    }
    hr_text_add(text, categories[class->category].article);
    add_description(text, game, class);
}

static void add_in_sentence(hr_text *text, const char *before, hr_game game,
                            const hr_class *class) {
    hr_text_add(text, before);
    hr_text_add(text, categories[class->category].article);
    add_made_hand(text, game, class);
}

static void add_reason(hr_text *text, hr_game game, const hr_class *best, const hr_class *other) {
    const category_words *words = &categories[best->category];
    if (best->category != other->category) {
        const category_words *other_words = &categories[other->category];
        hr_text_format(text, "%s%s beats %s%s", words->article, words->name, other_words->article,
                       other_words->name);
        return;
    }
    unsigned decider = 0;
    while (decider < other->size && best->faces[decider] == other->faces[decider]) {
        decider++;
    }
    if (decider < words->kickers) {
        const bool has_comma = best->category > HR_CATEGORY_PAIR;
        add_in_sentence(text, "", game, best);
        add_in_sentence(text, has_comma ? ", beats " : " beats ", game, other);
        return;
    }
    add_in_sentence(text, "both have ", game, best);
    add_face(text, "; ", best->faces[decider], is_a_low(game, best) ? " beats " : " kicker beats ");
    hr_text_add(text, decider < other->size ? face_names[other->faces[decider]] : "none");
}

size_t hr_explain(hr_game game, hr_rank first, hr_rank second, char *text, size_t size) {
    hr_text out = hr_text_in(text, size);
    const hr_rank best_rank = first < second ? first : second;
    const hr_rank other_rank = first < second ? second : first;
    const hr_class *best = class_of(game, best_rank);
    const hr_class *other = class_of(game, other_rank);
    if (best != NULL && best == other) {
        hr_text_add(&out, "both have ");
        hr_text_add_hand(&out, game, best_rank);
    } else if (best != NULL && other != NULL) {
        add_reason(&out, game, best, other);
    } else if (best != NULL && other_rank == HR_NO_LOW) {
        add_in_sentence(&out, "", game, best);
        hr_text_add(&out, " beats no low");
    } else {
        hr_text_add(&out, best_rank == HR_NO_LOW ? "neither has a low" : "invalid");
    }
    return out.length;
}
