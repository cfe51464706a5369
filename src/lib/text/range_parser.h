/* What the readers of a range's terms share. */
#pragma once

#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/equity/range.h"
#include "lib/text/spelling.h"

#include <string.h>
#include <strings.h>

enum { HR_PATTERN_CARDS = 4, HR_MOST_TERMS = 3000000 };

typedef struct {
    hr_holding holding;
    size_t order; /* its position in the text */
} hr_listed_holding;

typedef struct {
    size_t start, end; /* of its hands, without any weight */
    double weight;
    bool is_repeat, is_overridden; /* an earlier term has the same text; a later one has */
} hr_term;

/* Each note is given only once, however many terms cause it. */
typedef enum {
    HR_NOTE_XX,
    HR_NOTE_X_AS_SUIT,
    HR_NOTE_ONE_FACE,
    HR_NOTE_PLUS_AFTER_X,
    HR_NOTE_TWO_NUMBERS,
    HR_NOTE_SMALL_PERCENTAGE,
    HR_NOTE_PERCENT_AFTER_COLON,
    HR_NOTE_PERCENT_AFTER_SPACE,
    HR_NOTE_CONNECTOR /* the first of three for each face */
} hr_note;

typedef struct {
    const hr_rules *rules;
    const char *text;
    size_t length;         /* up to any closing brace */
    size_t start, at, end; /* of the current term */
    double weight;
    bool has_suit_brackets; /* anywhere, so that four bare faces are a rainbow */

    hr_term *terms;
    size_t term_count;
    double leading_weight; /* Equilab's, which holds until the next */
    bool in_brackets;
    double bracket_weight;
    size_t bracket_start;

    hr_range_remark *remark; /* may be NULL */
    void *context;
    uint64_t noted; /* a bit for each hr_note */
    hr_error *error;

    unsigned size;   /* of a holding; 0 until the first term */
    double *weights; /* of all holdings of up to four cards, as hr_collect_range takes them */
    hr_listed_holding *list; /* of larger ones */
    size_t listed;
} hr_range_parser;

static inline hr_status hr_fail_term(const hr_range_parser *p, size_t at, hr_status status,
                                     const char *why) {
    return hr_fail_at(p->error, status, hr_count_characters(p->text, at) + 1, "'%s': %s",
                      hr_quote(p->text + p->start, p->end - p->start).text, why);
}

static inline bool hr_take_text(hr_range_parser *p, const char *word) {
    const size_t length = strlen(word);
    const bool found = p->end - p->at >= length && strncasecmp(p->text + p->at, word, length) == 0;
    p->at += found ? length : 0;
    return found;
}

static inline bool hr_take_face(hr_range_parser *p, unsigned *face) {
    const size_t size = hr_read_face(p->text + p->at, p->end - p->at, face);
    p->at += size;
    return size > 0;
}

static inline bool hr_is_range_separator(char c) {
    return c == ',' || c == ' ' || (c >= '\t' && c <= '\r');
}

static inline void hr_remark_once(hr_range_parser *p, unsigned note, const char *message) {
    if (p->remark != NULL && (p->noted >> note & 1) == 0) {
        p->remark(p->context, message);
    }
    p->noted |= UINT64_C(1) << note;
}

static inline hr_status hr_check_term_card(const hr_range_parser *p, size_t at, hr_card card,
                                           uint64_t *dealt) {
    hr_fault why;
    const hr_status status = hr_take_card(p->rules, card, dealt, &why);
    return status == HR_OK ? HR_OK : hr_fail_term(p, at, status, why.message);
}

/* Gives a holding of up to four cards the term's weight. */
static inline void hr_weigh_holding(hr_range_parser *p, uint64_t cards) {
    size_t index = 0;
    _Pragma("GCC unroll 4") for (unsigned i = 1; i <= HR_PATTERN_CARDS; i++, cards &= cards - 1) {
        index += cards != 0 ? hr_choose(hr_bottom_card(cards), i) : 0;
    }
    p->weights[index] = p->weight;
}

/* Moves to the first word from `*next` on, and `*next` past it. False if there is none. */
bool hr_find_range_word(hr_range_parser *p, size_t *next);

/* Lists the terms from this offset on. After a failure the list has those before it. */
hr_status hr_list_terms(hr_range_parser *p, size_t next);
hr_status hr_mark_overridden_terms(hr_range_parser *p);

/* Each reads the term from `at` on, as far as it can. */
hr_status hr_read_classes(hr_range_parser *p);                 /* AK, QQ+, A5s-A2s, Kxs */
hr_status hr_read_percentile(hr_range_parser *p);              /* 15%, 5%-15% */
hr_status hr_read_pattern(hr_range_parser *p, bool is_random); /* AAxx, JT98ds, AsXx */
hr_status hr_read_suit_brackets(hr_range_parser *p);           /* (AK)(QJ) */

/* Reads digits, with a point and an exponent if they are there, and divides them by `whole`. A
 * number too small for a double is still not 0. False if there are none. */
bool hr_take_number(hr_range_parser *p, double whole, double *number);
