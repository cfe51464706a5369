#include "rows/read/showdown_words.h"

#include "lib/core/cards.h"

#include <string.h>

static hr_status blame(const seat_reader *in, hr_status status) {
    if (status != HR_OK) {
        in->fault->seat = in->place == IN_BOARD ? HR_THE_BOARD : in->written->seating.player_count;
    }
    return status;
}

static hr_status refuse_seat_syntax(const seat_reader *in, size_t offset, const char *message) {
    return hr_refuse(in->fault, HR_ERROR_SYNTAX, offset, "%s", message);
}

static bool is_fold_or_muck(const char *word, size_t length) {
    return is_word(word, length, "fold") || is_word(word, length, "muck");
}

static hr_word word_before_chips(const seat_reader *in, hr_word word) {
    const char *equals = memchr(in->text + word.start, '=', word.length);
    word.length = equals != NULL ? (size_t)(equals - in->text) - word.start : word.length;
    return word;
}

static hr_status take_cards(const seat_reader *in, const hr_word *word, size_t *count) {
    written_showdown *written = in->written;
    hr_spelled_card spelled[MAX_WRITTEN_CARDS];
    const size_t room = MAX_WRITTEN_CARDS - written->card_count;
    const size_t found = hr_word_game_cards(written->seating.game, in->text + word->start,
                                            word->length, spelled, room);
    if (found == 0) {
        return hr_refuse_word(in->fault, in->text, word);
    }
    if (found > room) {
        return refuse_seat_syntax(in, word->start, "more cards than the deck has");
    }
    for (size_t i = 0; i < found; i++) {
        written->cards[written->card_count] =
            spelled[i].card == HR_JOKER ? hr_next_joker(&hr_games[written->seating.game],
                                                        written->cards, written->card_count)
                                        : spelled[i].card;
        written->card_offsets[written->card_count++] = word->start + spelled[i].start;
    }
    *count += found;
    return HR_OK;
}

static hr_status take_chips(seat_reader *in, size_t offset, size_t length) {
    written_showdown *written = in->written;
    const size_t seat = written->seating.player_count - 1;
    written->seats_with_chips |= hr_seat_bit(seat);
    in->place = AFTER_CHIPS;
    return read_amount(written, in->text, (cell){offset, offset + length}, &written->stakes[seat],
                       in->fault);
}

static bool has_no_hand(const seat_reader *in) {
    const hr_seating *seating = &in->written->seating;
    return last_player_read(in)->folded || hr_has_mucked(seating, seating->player_count - 1);
}

static hr_status take_hand_part(const seat_reader *in, const hr_word *head) {
    hr_player *player = last_player_read(in);
    const char *word = in->text + head->start;
    const bool is_no_hand = is_fold_or_muck(word, head->length);
    if (has_no_hand(in) || (is_no_hand && player->card_count > 0)) {
        return refuse_seat_syntax(
            in, head->start,
            "a player has either cards or 'fold' or 'muck'; keep only one of them");
    }
    if (!is_no_hand) {
        return take_cards(in, head, &player->card_count);
    }
    hr_seating *seating = &in->written->seating;
    player->folded = is_word(word, head->length, "fold");
    seating->mucked |= player->folded ? 0 : hr_seat_bit(seating->player_count - 1);
    return HR_OK;
}

static hr_status take_player_word(seat_reader *in, const hr_word *word) {
    if (in->place == AFTER_EQUALS) {
        return take_chips(in, word->start, word->length);
    }
    if (in->place == AFTER_CHIPS) {
        return refuse_seat_syntax(
            in, word->start,
            "nothing may follow the chips; write 1000, not 1,000, and 0.5, not 0,5");
    }
    const hr_word head = word_before_chips(in, *word);
    const hr_status status = head.length > 0 ? take_hand_part(in, &head) : HR_OK;
    if (status != HR_OK || head.length == word->length) {
        return status;
    }
    in->place = AFTER_EQUALS;
    in->equals_offset = head.start + head.length;
    const size_t rest = word->length - head.length - 1;
    return rest > 0 ? take_chips(in, in->equals_offset + 1, rest) : HR_OK;
}

/* The first board's size is that of all. */
static hr_status end_board(const seat_reader *in) {
    written_showdown *written = in->written;
    hr_seating *seating = &written->seating;
    if (seating->extra_boards == 0) {
        seating->board_count = written->last_board_count;
    } else if (written->last_board_count != seating->board_count) {
        return hr_refuse(in->fault, HR_ERROR_COUNT, written->last_board_offset,
                         "the boards differ in size: the first has %zu cards, and this one %zu; "
                         "write each board in full, "
                         "with '/' only between boards",
                         seating->board_count, written->last_board_count);
    }
    return HR_OK;
}

static hr_status start_next_board(const seat_reader *in, size_t offset) {
    written_showdown *written = in->written;
    if (end_board(in) != HR_OK) {
        return in->fault->status;
    }
    if (++written->seating.extra_boards == HR_MAX_BOARDS) {
        return hr_refuse(in->fault, HR_ERROR_COUNT, offset, "more than %d boards", HR_MAX_BOARDS);
    }
    written->last_board_count = 0;
    written->last_board_offset = offset;
    return HR_OK;
}

static hr_status take_board_word(const seat_reader *in, hr_word word) {
    hr_status status = HR_OK;
    for (const size_t end = word.start + word.length; status == HR_OK && word.start < end;
         word.start += word.length) {
        const char *text = in->text + word.start;
        const char *slash = memchr(text, '/', end - word.start);
        word.length = slash == text ? 1 : slash != NULL ? (size_t)(slash - text) : end - word.start;
        status = slash == text ? start_next_board(in, word.start)
                               : take_cards(in, &word, &in->written->last_board_count);
    }
    return status;
}

hr_status take_seat_word(seat_reader *in, const hr_word *word) {
    if (in->place != IN_BOARD) {
        return blame(in, take_player_word(in, word));
    }
    if (word->label == HR_LABEL_STREET ||
        (word->label == HR_LABEL_BOARD && in->written->last_board_count == 0)) {
        return HR_OK;
    }
    const hr_word head = word_before_chips(in, *word);
    if (head.length < word->length || is_fold_or_muck(in->text + head.start, head.length)) {
        return refuse_seat_syntax(in, word->start, "found a player where the board should be");
    }
    return blame(in, take_board_word(in, *word));
}

hr_status end_field(const seat_reader *in) {
    if (in->place == IN_BOARD) {
        return blame(in, end_board(in));
    }
    if (in->place != AFTER_EQUALS) {
        return HR_OK;
    }
    return blame(in, refuse_seat_syntax(in, in->equals_offset, "the chips are missing after '='"));
}

hr_status start_player(seat_reader *in, size_t offset) {
    written_showdown *written = in->written;
    const size_t seat = written->seating.player_count;
    if (seat == HR_MAX_SEATS) {
        return hr_refuse(in->fault, HR_ERROR_COUNT, offset, "more than %d seats", HR_MAX_SEATS);
    }
    written->players[seat] = (hr_player){.cards = written->cards + written->card_count};
    written->stakes[seat] = (hr_amount){0, 0};
    written->player_offsets[seat] = offset;
    written->seating.player_count++;
    in->place = IN_CARDS;
    return HR_OK;
}

void start_board(seat_reader *in, size_t offset) {
    in->written->seating.board = in->written->cards + in->written->card_count;
    in->written->board_offset = offset;
    in->place = IN_BOARD;
}

/* One card could be a hand of `partial`, but beside others it is a part of one. */
static bool is_a_whole_hand(const seat_reader *in, size_t count) {
    const hr_rules *rules = hr_rules_of(in->written->seating.game);
    return hr_sizes_allow(rules->with_board, count) ||
           (rules->with_board.most == 0 && count > 1 && hr_sizes_allow(rules->alone, count));
}

bool starts_next_player(const seat_reader *in, const hr_word *word) {
    const hr_player *player = last_player_read(in);
    if (in->place == AFTER_EQUALS ||
        (in->place == IN_CARDS && !has_no_hand(in) && !is_a_whole_hand(in, player->card_count))) {
        return false;
    }
    const hr_word head = word_before_chips(in, *word);
    const size_t cards =
        hr_word_game_cards(in->written->seating.game, in->text + head.start, head.length, NULL, 0);
    return is_fold_or_muck(in->text + head.start, head.length) || is_a_whole_hand(in, cards) ||
           (cards > 0 && in->place == AFTER_CHIPS);
}

bool ends_with_a_player(const seat_reader *in, const hr_word *words, size_t count) {
    const hr_seating *seating = &in->written->seating;
    const hr_word head = word_before_chips(in, words[0]);
    if (is_fold_or_muck(in->text + head.start, head.length)) {
        return true;
    }
    const bool is_only_hand = hr_first_shown_hand(seating) == NULL;
    if (!is_only_hand && !seating->may_be_preflop) {
        return false;
    }
    size_t cards = 0;
    for (const hr_word *word = words; word < words + count; word++) {
        if (word_before_chips(in, *word).length < word->length) {
            return true;
        }
        cards += hr_word_game_cards(seating->game, in->text + word->start, word->length, NULL, 0);
    }
    return cards == hr_games[HR_GAME_HOLDEM].with_board.least && seating->mucked == 0 &&
           is_only_hand;
}

static hr_status take_all_words(seat_reader *in, size_t length) {
    hr_scanner scanner = hr_scan(in->text, length);
    hr_word word;
    hr_status status = HR_OK;
    while (status == HR_OK && hr_next_word(&scanner, &word)) {
        status = take_seat_word(in, &word);
    }
    return status == HR_OK ? end_field(in) : status;
}

hr_status read_player(written_showdown *written, const char *text, size_t length, hr_fault *fault) {
    seat_reader in = {.written = written, .text = text, .fault = fault};
    const hr_status status = start_player(&in, 0);
    return status == HR_OK ? take_all_words(&in, length) : status;
}

hr_status read_board(written_showdown *written, const char *text, size_t length, hr_fault *fault) {
    seat_reader in = {.written = written, .text = text, .fault = fault};
    start_board(&in, 0);
    return take_all_words(&in, length);
}
