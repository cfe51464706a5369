/* All that can be wrong with a table, with the seat and the card at fault. */
#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/showdown/table.h"

#include <string.h>

hr_status hr_blame_seat(hr_error *error, hr_status status, size_t seat) {
    if (error == NULL) {
        return status;
    }
    const hr_error cause = *error;
    if (seat == 0) {
        return hr_fail_at(error, status, cause.column, "the board: %s", cause.message);
    }
    hr_fail_at(error, status, cause.column, "player %zu: %s", seat, cause.message);
    error->player = seat;
    return status;
}

static bool has_card(const hr_card *cards, size_t count, hr_card card) {
    return count > 0 && memchr(cards, card, count) != NULL;
}

/* Rewords the error for a player's repeated card, if its first copy is somewhere else. */
static void name_other_holder(const hr_table *table, size_t seat, hr_card card, hr_error *error) {
    const hr_card_name name = hr_name_card(card);
    if (has_card(table->board, table->board_count, card)) {
        hr_fail(error, HR_ERROR_REPEAT, "%s is also on the board", name.text);
    }
    for (size_t i = 0; i < seat; i++) {
        const hr_player *other = &table->players[i];
        if (!other->folded && has_card(other->cards, other->card_count, card)) {
            hr_fail(error, HR_ERROR_REPEAT, "%s is also in player %zu's hand", name.text, i + 1);
        }
    }
}

static hr_status take_cards(const hr_rules *rules, const hr_card *cards, size_t count,
                            uint64_t *dealt, const hr_card **culprit, hr_error *error) {
    for (size_t i = 0; i < count; i++) {
        const hr_status status = hr_take_card(rules, cards[i], dealt, error);
        if (status != HR_OK) {
            *culprit = &cards[i];
            return status;
        }
    }
    return HR_OK;
}

static hr_status check_board_size(const hr_rules *rules, size_t count, hr_error *error) {
    if (count == 0 || hr_rules_allow(rules, rules->with_board.least, count)) {
        return HR_OK;
    }
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(rules, sizes, sizeof sizes);
    return hr_fail(error, HR_ERROR_COUNT, "%zu card%s, but %s takes %s%s", count,
                   count == 1 ? "" : "s", rules->name, sizes,
                   rules->with_board.most == 0 ? " and no board" : "");
}

/* Hands must match the first one shown: a game's range of sizes would hide a dropped card. */
static hr_status check_hand_size(const hr_table *table, size_t seat, size_t first_shown,
                                 hr_error *error) {
    const size_t count = table->players[seat].card_count;
    const size_t usual = table->players[first_shown].card_count;
    const hr_status status =
        hr_check_sizes(hr_rules_of(table->game), count, table->board_count, error);
    if (status == HR_OK && count != usual) {
        return hr_fail(error, HR_ERROR_COUNT, "a hand of %zu, but player %zu has %zu", count,
                       first_shown + 1, usual);
    }
    return status == HR_OK && table->players[seat].cards == NULL ? hr_fail_null(error) : status;
}

static hr_status check_hands(const hr_table *table, uint64_t dealt, const hr_card **culprit,
                             hr_error *error) {
    size_t first_shown = 0;
    while (first_shown < table->player_count && table->players[first_shown].folded) {
        first_shown++;
    }
    if (first_shown == table->player_count) {
        return hr_fail(error, HR_ERROR_COUNT, "no player shows a hand");
    }
    for (size_t seat = first_shown; seat < table->player_count; seat++) {
        const hr_player *player = &table->players[seat];
        if (player->folded) {
            continue;
        }
        hr_status status = check_hand_size(table, seat, first_shown, error);
        if (status == HR_OK) {
            status = take_cards(hr_rules_of(table->game), player->cards, player->card_count, &dealt,
                                culprit, error);
        }
        if (status == HR_ERROR_REPEAT && *culprit != NULL) {
            name_other_holder(table, seat, **culprit, error);
        }
        if (status != HR_OK) {
            return hr_blame_seat(error, status, seat + 1);
        }
    }
    return HR_OK;
}

/* Every later sum is a part of this one, so nothing else can overflow. */
static hr_status check_stakes(const hr_table *table, hr_error *error) {
    uint64_t total = 0;
    for (size_t seat = 0; seat < table->player_count; seat++) {
        const hr_player *player = &table->players[seat];
        hr_status status = HR_OK;
        if ((player->reserved[0] | player->reserved[1]) != 0) {
            status =
                hr_fail(error, HR_ERROR_ARGUMENT, "`reserved` is not 0; zero the struct first");
        } else if (__builtin_add_overflow(total, player->chips, &total)) {
            status = hr_fail(error, HR_ERROR_TOO_LARGE, "the chips on the table pass 2^64 - 1");
        }
        if (status != HR_OK) {
            return hr_blame_seat(error, status, seat + 1);
        }
    }
    return HR_OK;
}

hr_status hr_check_table(const hr_table *table, const hr_card **culprit, hr_error *error) {
    const hr_rules *rules = hr_rules_of(table->game);
    *culprit = NULL;
    if (rules == NULL) {
        return hr_fail_game(error, table->game);
    }
    if ((table->players == NULL && table->player_count > 0) ||
        (table->board == NULL && table->board_count > 0)) {
        return hr_fail_null(error);
    }
    if (table->player_count > HR_MAX_SEATS) {
        return hr_fail(error, HR_ERROR_COUNT, "more than %d seats", HR_MAX_SEATS);
    }
    uint64_t dealt = 0;
    hr_status status = check_board_size(rules, table->board_count, error);
    if (status == HR_OK) {
        status = take_cards(rules, table->board, table->board_count, &dealt, culprit, error);
    }
    if (status != HR_OK) {
        return hr_blame_seat(error, status, 0);
    }
    status = check_hands(table, dealt, culprit, error);
    return status == HR_OK ? check_stakes(table, error) : status;
}
