/* A showdown for programs. */
#include "cli/showdown/showdown.h"
#include "rows/write/record.h"

#include <handrank/cards.h>

static void put_seats(record *to, const char *name, uint64_t seats) {
    open_list(to, name);
    for (; seats != 0; seats = hr_later_seats(seats)) {
        put_number(to, NULL, hr_first_seat(seats) + 1);
    }
    close_list(to);
}

static void put_result(record *to, const written_showdown *settled, const hr_pot *pot) {
    put_seats(to, "winners", pot->winners);
    put_seats(to, "low_winners", pot->low_winners);
    put_text(to, "reason", settled != NULL ? explain_pot(settled, pot).text : "invalid");
}

static void put_hand(record *to, const written_showdown *settled, size_t seat, hr_side side) {
    static const char *const keys[][3] = {
        [HR_SIDE_HIGH] = {"rank", "best", "description"},
        [HR_SIDE_LOW] = {"low_rank", "low_best", "low_description"},
    };
    hr_hand_words words;
    const bool has_side = word_seat(settled, seat, side, &words);
    if (has_side) {
        put_number(to, keys[side][0], hr_side_rank(&settled->outcomes[seat], side));
    } else {
        put_text(to, keys[side][0], NULL);
    }
    put_text(to, keys[side][1], has_side ? words.best : NULL);
    put_text(to, keys[side][2], has_side ? words.description : NULL);
}

static void put_player(record *to, const written_showdown *settled, size_t seat) {
    const hr_player *player = &settled->players[seat];
    const hr_outcome *outcome = &settled->outcomes[seat];
    char cards[2 * HR_MAX_HAND + 1];
    hr_format_cards(player->cards, player->card_count, cards, sizeof cards);
    open_object(to, NULL);
    put_number(to, "seat", seat + 1);
    put_text(to, "cards", player->folded ? NULL : cards);
    put_hand(to, settled, seat, HR_SIDE_HIGH);
    put_hand(to, settled, seat, HR_SIDE_LOW);
    put_real(to, "share", outcome->share, 16);
    if (settled->seats_with_chips != 0) {
        put_number(to, "chips", player->chips);
        put_number(to, "returned", outcome->returned);
        put_number(to, "payout", outcome->payout);
    }
    close_object(to);
}

void add_showdown_json(buffer *text, const written_showdown *settled, uint64_t line_number) {
    record to = start_record(text, FORMAT_JSONL);
    if (line_number != 0) {
        put_number(&to, "line", line_number);
    }
    put_result(&to, settled, settled != NULL ? &settled->pots[0] : &(hr_pot){0});
    open_list(&to, "pots");
    for (size_t i = 0; settled != NULL && i < settled->pot_count; i++) {
        open_object(&to, NULL);
        put_number(&to, "chips", settled->pots[i].chips);
        put_seats(&to, "seats", settled->pots[i].seats);
        put_result(&to, settled, &settled->pots[i]);
        close_object(&to);
    }
    close_list(&to);
    open_list(&to, "players");
    for (size_t seat = 0; settled != NULL && seat < settled->seating.player_count; seat++) {
        put_player(&to, settled, seat);
    }
    close_list(&to);
    end_record(&to);
}

/* A list in a row of text has commas, and is "-" if it is empty. */
static void end_list(record *list) {
    buffer_add(list->out, list->has_field ? "\t" : "-\t");
    list->has_field = false;
}

void add_showdown_row(buffer *text, const written_showdown *settled) {
    record list = start_record(text, FORMAT_CSV);
    put_seats(&list, NULL, settled->pots[0].winners);
    end_list(&list);
    if (hr_games[settled->seating.game].hi_lo) {
        put_seats(&list, NULL, settled->pots[0].low_winners);
        end_list(&list);
    }
    for (size_t i = 0; settled->seats_with_chips != 0 && i < settled->seating.player_count; i++) {
        put_number(&list, NULL, settled->outcomes[i].payout);
    }
    end_list(&list);
    buffer_add(text, explain_pot(settled, &settled->pots[0]).text);
    end_record(&list);
}
