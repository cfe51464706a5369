/* Reads what each player of a spot holds: a range, or a hand with an x for each unknown card. */
#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/equity/spot.h"
#include "lib/text/tokenizer.h"

#include <string.h>
#include <strings.h>

static hr_status hold_card(hr_spot *spot, hr_known *hand, hr_card card, size_t column,
                           hr_error *error) {
    uint64_t dealt = spot->out | spot->held;
    card +=
        card == HR_JOKER && (dealt & hr_card_bit(card)) != 0 && hr_count_jokers(spot->rules) > 1;
    hr_fault why;
    if (hr_take_card(spot->rules, card, &dealt, &why) != HR_OK) {
        return hr_fail_at(error, why.status, column, "%s", why.message);
    }
    spot->held |= hr_card_bit(card);
    hand->cards[hand->count++] = card;
    return HR_OK;
}

/* A word of a hand is cards, then any number of "x". */
typedef struct {
    size_t known, unknown;
    size_t doubled; /* times that "Xx" stands among the unknown */
    hr_spelled_card cards[HR_MAX_HAND];
} hand_word;

static bool read_word(const hr_rules *rules, const char *text, hr_word word, hand_word *to) {
    const char *start = text + word.start;
    to->unknown = to->doubled = 0;
    for (; word.length > 0 && (start[word.length - 1] | 0x20) == 'x'; word.length--) {
        to->doubled += to->unknown++ > 0 && memcmp(start + word.length - 1, "Xx", 2) == 0;
    }
    to->known = hr_word_game_cards(hr_game_of(rules), start, word.length, to->cards, HR_MAX_HAND);
    return to->known > 0 || word.length == 0;
}

typedef struct {
    bool is_range;
    size_t size;             /* of a hand */
    bool has_xx_as_one_card; /* each "Xx" is one card */
} player_form;

static player_form form_of(const hr_rules *rules, const char *text) {
    if (rules->takes_ranges) {
        return (player_form){.is_range = true};
    }
    hr_scanner scanner = hr_scan(text, strlen(text));
    size_t size = 0;
    size_t doubled = 0;
    size_t whole_hands = 0;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        hand_word read;
        const bool is_cards = read_word(rules, text, word, &read);
        size += read.known + read.unknown;
        doubled += read.doubled;
        whole_hands += read.known + read.unknown - read.doubled >= rules->with_board.least;
        if (hr_has_ranges(rules) && (!is_cards || whole_hands > 1)) {
            return (player_form){.is_range = true};
        }
    }
    const bool halves =
        doubled > 0 &&
        hr_rules_allow(rules, size - doubled, rules->with_board.most != 0 ? HR_MAX_BOARD : 0);
    return (player_form){false, halves ? size - doubled : size, halves};
}

static bool is_random_hand(const hr_rules *rules, const char *text) {
    return !rules->takes_ranges && (strcasecmp(text, "random") == 0 || strcmp(text, "*") == 0);
}

hr_status hr_remark_on_player(const hr_rules *rules, const char *text, hr_range_remark *remark,
                              void *context, hr_error *error) {
    const player_form form = form_of(rules, text);
    hr_range range = {0};
    hr_status status = HR_OK;
    if (form.is_range && !is_random_hand(rules, text)) {
        status = hr_read_range(rules, text, strlen(text), remark, context, &range, error);
    } else if (form.has_xx_as_one_card) {
        remark(context, HR_REMARK_ON_XX);
    }
    hr_free_range(&range);
    return status;
}

static hr_status settle_size(hr_spot *spot, size_t size, hr_error *error) {
    hr_fault why;
    if (hr_check_sizes(spot->rules, size, spot->board_size, &why) != HR_OK) {
        return hr_fail_at(error, why.status, 1, "%s; write x for each unknown card", why.message);
    }
    if (spot->hand_size != 0 && size != spot->hand_size) {
        return hr_fail_at(
            error, HR_ERROR_COUNT, 1,
            "a hand of %zu card%s, but an earlier player has %u; write x for each unknown card",
            size, size == 1 ? "" : "s", spot->hand_size);
    }
    spot->hand_size = (unsigned)size;
    return HR_OK;
}

static hr_status read_hand(hr_spot *spot, hr_known *hand, const char *text, hr_error *error) {
    hr_scanner scanner = hr_scan(text, strlen(text));
    hr_status status = HR_OK;
    for (hr_word word; status == HR_OK && hr_next_word(&scanner, &word);) {
        hand_word read;
        if (!read_word(spot->rules, text, word, &read)) {
            hr_fault why;
            hr_refuse_word(&why, text, &word);
            return hr_report_fault(&why, text, error);
        }
        const size_t count = hand->count + read.known <= HR_MAX_HAND ? read.known : 0;
        for (size_t i = 0; status == HR_OK && i < count; i++) {
            const size_t column = hr_count_characters(text, word.start + read.cards[i].start) + 1;
            status = hold_card(spot, hand, read.cards[i].card, column, error);
        }
    }
    return status;
}

static hr_status read_player(hr_spot *spot, unsigned seat, const char *text, hr_error *error) {
    const player_form form = form_of(spot->rules, text);
    if (!form.is_range) {
        const hr_status status = read_hand(spot, &spot->hands[seat], text, error);
        return status != HR_OK ? status : settle_size(spot, form.size, error);
    }
    hr_range *range = &spot->ranges[seat];
    const hr_status status =
        hr_read_range(spot->rules, text, strlen(text), NULL, NULL, range, error);
    return status != HR_OK || range->count == 0
               ? status
               : settle_size(spot, hr_count_cards(range->at[0].cards), error);
}

/* Seven in stud games, four in Omaha and badugi. */
static unsigned usual_hand_size(const hr_rules *rules) {
    if (rules->with_board.most != 0) {
        return rules->with_board.least;
    }
    return rules->play == HR_PLAY_BADUGI ? rules->alone.least : rules->alone.most;
}

static hr_status read_hands(hr_spot *spot, const char *const *players, hr_error *error) {
    hr_status status = HR_OK;
    for (unsigned seat = 0; status == HR_OK && seat < spot->players; seat++) {
        if (!is_random_hand(spot->rules, players[seat])) {
            status = hr_mark_player(error, seat, read_player(spot, seat, players[seat], error));
        }
    }
    if (spot->hand_size == 0) {
        spot->hand_size = usual_hand_size(spot->rules);
    }
    return status;
}

hr_status hr_read_players(hr_spot *spot, const char *const *players, size_t count,
                          hr_error *error) {
    if (hr_seat_players(spot, count, error) != HR_OK) {
        return HR_ERROR_COUNT;
    }
    for (size_t seat = 0; seat < count; seat++) {
        if (players == NULL || players[seat] == NULL) {
            return hr_fail_null(error);
        }
    }
    const hr_status status = read_hands(spot, players, error);
    return status != HR_OK ? status : hr_finish_spot(spot, error);
}
