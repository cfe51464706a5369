/* A showdown as JSON, CSV or a tab-separated row. */
#include "cli/showdown/showdown.h"

#include "cli/support/output.h"

#include <handrank/cards.h>
#include <math.h>

static void put_seats(record *to, const char *name, uint64_t seats) {
    open_list(to, name);
    for (; seats != 0; seats = hr_later_seats(seats)) {
        put_number(to, NULL, hr_first_seat(seats) + 1);
    }
    close_list(to);
}

static void put_chips(record *to, const char *name, const written_showdown *settled,
                      uint64_t chips) {
    if (settled->decimals == 0) {
        put_number(to, name, chips);
    } else {
        put_digits(to, name, spell_chips(settled, chips).text);
    }
}

/* A bad line has no view. */
static void put_result(record *to, const showdown_view *view, size_t pot) {
    put_seats(to, "winners", view != NULL ? view->pots[pot].winners : 0);
    put_seats(to, "low_winners", view != NULL ? view->pots[pot].low_winners : 0);
    put_text(to, "reason", view != NULL ? explain_pot(view, pot).text : "invalid");
}

static void put_hand(record *to, const showdown_view *view, size_t seat, hr_side side) {
    static const char *const keys[][3] = {
        [HR_SIDE_HIGH] = {"rank", "best", "description"},
        [HR_SIDE_LOW] = {"low_rank", "low_best", "low_description"},
    };
    hr_hand_words words;
    const bool has_side = word_seat(view, seat, side, &words);
    if (has_side) {
        put_number(to, keys[side][0], hr_side_rank(&view->outcomes[seat], side));
    } else {
        put_text(to, keys[side][0], NULL);
    }
    put_text(to, keys[side][1], has_side ? words.best : NULL);
    put_text(to, keys[side][2], has_side ? words.description : NULL);
    if (side == HR_SIDE_HIGH && hr_games[view->settled->seating.game].wild != HR_WILD_NONE) {
        put_text(to, "wilds", has_side && words.wilds[0] != '\0' ? words.wilds : NULL);
    }
}

static void put_player(record *to, const showdown_view *view, size_t seat) {
    const written_showdown *settled = view->settled;
    const hr_player *player = &settled->players[seat];
    const hr_outcome *outcome = &view->outcomes[seat];
    char cards[2 * HR_MAX_HAND + 1];
    hr_format_game_cards(settled->seating.game, player->cards, player->card_count, cards,
                         sizeof cards);
    open_object(to, NULL);
    put_number(to, "seat", seat + 1);
    put_text(to, "cards", player->card_count == 0 ? NULL : cards);
    if (settled->seating.mucked != 0 || to->format == FORMAT_CSV) {
        put_truth(to, "mucked", hr_has_mucked(&settled->seating, seat));
    }
    put_hand(to, view, seat, HR_SIDE_HIGH);
    put_hand(to, view, seat, HR_SIDE_LOW);
    put_real(to, "share", settled->is_undecided ? NAN : outcome->share, 16);
    if (settled->seats_with_chips != 0) {
        put_chips(to, "chips", settled, player->chips);
        put_chips(to, "returned", settled, outcome->returned);
        if (settled->is_undecided) {
            put_text(to, "payout", NULL);
        } else {
            put_chips(to, "payout", settled, outcome->payout);
        }
    } else if (to->format == FORMAT_CSV) { /* another line may have them */
        put_text(to, "chips", NULL);
        put_text(to, "returned", NULL);
        put_text(to, "payout", NULL);
    }
    if (settled->has_expected && is_whole(view)) {
        put_digits(to, "expected", spell_expected(settled, seat).text);
    }
    close_object(to);
}

static void put_view(record *to, const showdown_view *view) {
    put_result(to, view, 0);
    open_list(to, "pots");
    for (size_t i = 0; view != NULL && i < view->settled->pot_count; i++) {
        open_object(to, NULL);
        put_chips(to, "chips", view->settled, view->pots[i].chips);
        if (view->settled->seating.rake > 0 && is_whole(view)) {
            put_chips(to, "rake", view->settled, view->pots[i].rake);
        }
        put_seats(to, "seats", view->pots[i].seats);
        put_result(to, view, i);
        close_object(to);
    }
    close_list(to);
    open_list(to, "players");
    for (size_t seat = 0; view != NULL && seat < view->settled->seating.player_count; seat++) {
        put_player(to, view, seat);
    }
    close_list(to);
}

void add_showdown_json(buffer *text, const written_showdown *settled, uint64_t line_number) {
    record to = start_record(text, FORMAT_JSONL);
    if (line_number != 0) {
        put_number(&to, "line", line_number);
    }
    const showdown_view whole = settled != NULL ? view_whole(settled) : (showdown_view){0};
    put_view(&to, settled != NULL ? &whole : NULL);
    if (whole.boards > 0) {
        open_list(&to, "boards");
        for (size_t i = 0; i < whole.boards; i++) {
            const showdown_view board = view_board(settled, i);
            open_object(&to, NULL);
            put_view(&to, &board);
            close_object(&to);
        }
        close_list(&to);
    }
    end_record(&to);
}

/* put_player's fields without values, for a header or a bad line. */
static void put_no_player(record *to, const showdown_options *options) {
    static const char *const names[] = {
        "seat",     "cards",    "mucked",          "rank",  "best",  "description", "wilds",
        "low_rank", "low_best", "low_description", "share", "chips", "returned",    "payout"};
    for (size_t i = 0; i < HR_COUNT_OF(names); i++) {
        if (strcmp(names[i], "wilds") != 0 || hr_games[options->rows.game].wild != HR_WILD_NONE) {
            put_text(to, names[i], NULL);
        }
    }
    if (options->adds_expected) {
        put_text(to, "expected", NULL);
    }
}

void add_showdown_csv_header(buffer *text, const showdown_options *options, bool is_from_file) {
    record to = start_csv_header(text);
    if (is_from_file) {
        put_number(&to, "line", 0);
    }
    put_no_player(&to, options);
    end_record(&to);
}

void add_showdown_csv(buffer *text, const showdown_options *options,
                      const written_showdown *settled, uint64_t line_number) {
    for (size_t seat = 0; seat < (settled != NULL ? settled->seating.player_count : 1); seat++) {
        record to = start_record(text, FORMAT_CSV);
        if (line_number != 0) {
            put_number(&to, "line", line_number);
        }
        if (settled != NULL) {
            const showdown_view whole = view_whole(settled);
            put_player(&to, &whole, seat);
        } else {
            put_no_player(&to, options);
        }
        end_record(&to);
    }
}

/* A list in a row of text has commas, and is "-" if it is empty. */
static void end_list(record *list, const char *after) {
    buffer_add(list->out, list->has_field ? "" : "-");
    buffer_add(list->out, after);
    list->has_field = false;
}

void add_showdown_row(buffer *text, const written_showdown *settled) {
    const hr_seating *seating = &settled->seating;
    record list = start_record(text, FORMAT_CSV);
    for (size_t is_low = 0; is_low <= hr_games[seating->game].hi_lo; is_low++) {
        for (size_t i = 0; i <= seating->extra_boards; i++) {
            const hr_pot *pot = view_board(settled, i).pots;
            put_seats(&list, NULL, is_low ? pot->low_winners : pot->winners);
            end_list(&list, i < seating->extra_boards ? "/" : "\t");
        }
    }
    for (size_t i = 0;
         settled->seats_with_chips != 0 && !settled->is_undecided && i < seating->player_count;
         i++) {
        put_chips(&list, NULL, settled, settled->outcomes[i].payout);
    }
    end_list(&list, "\t");
    if (settled->has_expected) {
        for (size_t i = 0; i < seating->player_count; i++) {
            put_digits(&list, NULL, spell_expected(settled, i).text);
        }
        end_list(&list, "\t");
    }
    const showdown_view whole = view_whole(settled);
    buffer_add(text, explain_pot(&whole, 0).text);
    end_record(&list);
}
