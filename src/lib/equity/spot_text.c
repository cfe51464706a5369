/* Reads what each player of a spot holds: a range, or a hand with an x for each unknown card. */
#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/equity/spot.h"
#include "lib/text/tokenizer.h"

#include <string.h>
#include <strings.h>

static hr_status read_ranges(hr_spot *spot, const char *const *players, hr_error *error) {
    spot->hand_size = 2;
    hr_status status = HR_OK;
    for (unsigned seat = 0; status == HR_OK && seat < spot->players; seat++) {
        status = hr_mark_player(error, seat,
                                hr_read_range(spot->rules, players[seat], strlen(players[seat]),
                                              NULL, NULL, &spot->ranges[seat], error));
    }
    return status;
}

static hr_status hold_card(hr_spot *spot, hr_known *hand, hr_card card, size_t column,
                           hr_error *error) {
    uint64_t dealt = spot->out | spot->held;
    hr_fault why;
    if (hr_take_card(spot->rules, card, &dealt, &why) != HR_OK) {
        return hr_fail_at(error, why.status, column, "%s", why.message);
    }
    spot->held |= hr_card_bit(card);
    hand->cards[hand->count++] = card;
    return HR_OK;
}

/* A word is cards, then any number of "x". Adds the number of both to `*size`. */
static hr_status read_word(hr_spot *spot, hr_known *hand, const char *text, hr_word word,
                           size_t *size, hr_error *error) {
    const hr_word whole = word;
    for (; word.length > 0 && (text[word.start + word.length - 1] | 0x20) == 'x'; word.length--) {
        ++*size;
    }
    hr_spelled_card cards[HR_MAX_HAND];
    const size_t count = hr_word_cards(text + word.start, word.length, cards, HR_MAX_HAND);
    if (count == 0 && word.length > 0) {
        hr_fault why;
        hr_refuse_word(&why, text, &whole);
        return hr_report_fault(&why, text, error);
    }
    *size += count;
    hr_status status = HR_OK;
    for (size_t i = 0; status == HR_OK && i < count && *size <= HR_MAX_HAND; i++) {
        const size_t column = hr_count_characters(text, word.start + cards[i].start) + 1;
        status = hold_card(spot, hand, cards[i].card, column, error);
    }
    return status;
}

static hr_status read_hand(hr_spot *spot, hr_known *hand, const char *text, hr_error *error) {
    hr_scanner scanner = hr_scan(text, strlen(text));
    hr_status status = HR_OK;
    size_t size = 0;
    for (hr_word word; status == HR_OK && hr_next_word(&scanner, &word);) {
        status = read_word(spot, hand, text, word, &size, error);
    }
    if (status != HR_OK) {
        return status;
    }
    hr_fault why;
    if (hr_check_sizes(spot->rules, size, spot->board_size, &why) != HR_OK) {
        return hr_fail_at(error, why.status, 1, "%s; an x stands for an unknown card", why.message);
    }
    if (spot->hand_size != 0 && size != spot->hand_size) {
        return hr_fail_at(error, HR_ERROR_COUNT, 1,
                          "a hand of %zu after one of %u; an x stands for an unknown card", size,
                          spot->hand_size);
    }
    spot->hand_size = (unsigned)size;
    return HR_OK;
}

/* Seven in stud games, four in Omaha and badugi. */
static unsigned usual_hand_size(const hr_rules *rules) {
    if (rules->with_board.most != 0) {
        return rules->with_board.least;
    }
    return rules->play == HR_PLAY_ANY_FIVE ? rules->alone.most : rules->alone.least;
}

static hr_status read_hands(hr_spot *spot, const char *const *players, hr_error *error) {
    hr_status status = HR_OK;
    for (unsigned seat = 0; status == HR_OK && seat < spot->players; seat++) {
        if (strcasecmp(players[seat], "random") != 0) {
            status = hr_mark_player(error, seat,
                                    read_hand(spot, &spot->hands[seat], players[seat], error));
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
    const hr_status status = spot->rules->takes_ranges ? read_ranges(spot, players, error)
                                                       : read_hands(spot, players, error);
    return status != HR_OK ? status : hr_finish_spot(spot, error);
}
