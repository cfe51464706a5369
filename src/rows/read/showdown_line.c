/* Reads a whole showdown from one line. */
#include "rows/read/showdown_fields.h"
#include "rows/read/showdown_words.h"

/* Short deck is played both ways, and the size of its hands says which. */
static bool needs_a_board(const hr_seating *seating) {
    const hr_rules *rules = hr_rules_of(seating->game);
    const hr_player *hand = hr_first_shown_hand(seating);
    return rules->alone.most == 0 ||
           (hand != NULL && hr_sizes_allow(rules->with_board, hand->card_count));
}

static hr_status start_field(seat_reader *in, const seat_fields *found, size_t at) {
    const hr_word *word = &found->list.words[at];
    if (word->cell > (at > 0 ? found->list.words[at - 1].cell + 1 : found->is_framed)) {
        return hr_refuse(in->fault, HR_ERROR_SYNTAX, word->start,
                         "the field before this one is empty; write 'fold' for an empty seat");
    }
    const bool is_last = at > 0 && word->cell == found->list.words[found->list.count - 1].cell;
    if (found->board_field != NOWHERE ? word->cell == found->board_field
                                      : is_last && needs_a_board(&in->written->seating) &&
                                            !ends_with_a_player(in, word, found->list.count - at)) {
        start_board(in, word->start);
        return HR_OK;
    }
    return start_player(in, word->start);
}

/* In "AsKs5d7c|2h3h4h5h|" the board is missing, though an Omaha hand could pass for one. */
static hr_status check_last_field(const seat_reader *in, const seat_fields *found) {
    const hr_seating *seating = &in->written->seating;
    const hr_player *hand = hr_first_shown_hand(seating);
    if (found->last_field_is_empty && !found->is_framed && hand != NULL &&
        seating->board_count > 0 && seating->board_count == hand->card_count) {
        return hr_refuse(in->fault, HR_ERROR_SYNTAX, in->written->board_offset,
                         "the line ends with a separator, so this could be a hand whose board is "
                         "missing; add the board, or remove the last separator");
    }
    return HR_OK;
}

/* A word of no length stands for a table's empty seat, which has put nothing in. */
static hr_status read_fields(seat_reader *in, const seat_fields *found, uint64_t *empty_seats) {
    hr_status status = HR_OK;
    for (size_t at = 0; status == HR_OK && at < found->list.count; at++) {
        const hr_word *word = &found->list.words[at];
        if (at == 0 || word->cell != word[-1].cell) {
            status = end_field(in);
            status = status == HR_OK ? start_field(in, found, at) : status;
        } else if (in->place != IN_BOARD && starts_next_player(in, word)) {
            status = start_player(in, word->start);
        }
        if (status == HR_OK && word->length > 0) {
            status = take_seat_word(in, word);
        } else if (status == HR_OK && in->place != IN_BOARD) {
            last_player_read(in)->folded = true;
            *empty_seats |= hr_seat_bit(in->written->seating.player_count - 1);
        }
    }
    status = status == HR_OK ? end_field(in) : status;
    return status == HR_OK ? check_last_field(in, found) : status;
}

/* Where the game may change, hands of five cards or more are high, and smaller ones hold'em. */
static hr_status read_in_likely_game(const row_format *format, const seat_fields *found,
                                     written_showdown *written, hr_fault *fault) {
    seat_reader in = {.written = written, .text = found->list.text, .fault = fault};
    uint64_t empty_seats = 0;
    start_written(written, format->game_may_change ? HR_GAME_HOLDEM : format->game);
    written->seating.may_be_preflop = format->may_be_preflop;
    hr_status status = read_fields(&in, found, &empty_seats);
    const hr_player *hand = hr_first_shown_hand(&written->seating);
    const bool has_no_board = found->board_field == NOWHERE ||
                              (found->may_lack_board && written->seating.board_count == 0);
    if (format->game_may_change && has_no_board && hand != NULL &&
        hand->card_count >= hr_games[HR_GAME_HIGH].alone.least) {
        start_written(written, HR_GAME_HIGH);
        in.place = IN_BOARD;
        status = read_fields(&in, found, &empty_seats);
    }
    written->seats_with_chips |= written->seats_with_chips != 0 ? empty_seats : 0;
    return status;
}

static hr_status read_seats(const row_format *format, const read_plan *plan, const line *text,
                            written_showdown *written, hr_fault *fault) {
    seat_fields found;
    buffer spare = {0};
    const bool is_read = find_seat_fields(plan, text, &found, &spare, fault) == HR_OK &&
                         read_in_likely_game(format, &found, written, fault) == HR_OK;
    buffer_free(&spare);
    if (!is_read) {
        return fault->status;
    }
    for (table_amount kind = 0; kind < TABLE_AMOUNTS; kind++) {
        const amount_field *field = &found.amounts[kind];
        /* Without chips nothing is paid, so such a column is like any other. */
        const bool counts = field->place == AMOUNT_STATED ||
                            (field->place == AMOUNT_UNDER_HEADER && written->seats_with_chips != 0);
        if (counts && read_amount(written, text->text, field->text, &written->table_amounts[kind],
                                  fault) != HR_OK) {
            return fault->status;
        }
    }
    return written->seating.player_count > 0 ? check_written(written, fault) : HR_OK;
}

hr_status read_showdown(const row_format *format, const line *text, written_showdown *written,
                        hr_fault *fault) {
    return read_seats(format, NULL, text, written, fault);
}

hr_status parse_showdown_line(const read_plan *plan, bool as_cells, const line *text, void *out,
                              hr_fault *fault) {
    return read_seats(&plan->format, as_cells ? plan : NULL, text, out, fault);
}
