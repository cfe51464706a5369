/* Reads the players and the board of a showdown, from texts of their own or from one line. */
#include "lib/text/tokenizer.h"
#include "rows/read/seats.h"

#include <string.h>
#include <strings.h>

/* Reads words into the board, or into the last player. */
typedef struct {
    written_showdown *written;
    const char *text;
    hr_fault *fault;
    enum { IN_BOARD, IN_CARDS, AFTER_EQUALS, AFTER_CHIPS } place;
    size_t equals_offset;
} seat_reader;

static hr_player *last_player_read(const seat_reader *in) {
    return &in->written->players[in->written->seating.player_count - 1];
}

static hr_status blame(const seat_reader *in, hr_status status) {
    if (status != HR_OK) {
        in->fault->seat = in->place == IN_BOARD ? HR_THE_BOARD : in->written->seating.player_count;
    }
    return status;
}

static hr_status refuse_seat_syntax(const seat_reader *in, size_t offset, const char *message) {
    return hr_refuse(in->fault, HR_ERROR_SYNTAX, offset, "%s", message);
}

static bool is_fold_word(const char *word, size_t length) {
    return length == strlen("fold") && strncasecmp(word, "fold", length) == 0;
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
    const size_t found = hr_word_cards(in->text + word->start, word->length, spelled, room);
    if (found == 0) {
        return hr_refuse_word(in->fault, in->text, word);
    }
    if (found > room) {
        return refuse_seat_syntax(in, word->start, "more cards than the deck has");
    }
    for (size_t i = 0; i < found; i++) {
        written->cards[written->card_count] = spelled[i].card;
        written->card_offsets[written->card_count++] = word->start + spelled[i].start;
    }
    *count += found;
    return HR_OK;
}

static hr_status take_chips(seat_reader *in, size_t offset, size_t length) {
    const char *number = in->text + offset;
    const bool may_be_thousands = length > 4 && memcmp(number + length - 4, ".000", 4) == 0;
    if (may_be_thousands ||
        hr_word_number(number, length, &last_player_read(in)->chips) != HR_NUMBER) {
        return hr_refuse(in->fault, HR_ERROR_SYNTAX, offset,
                         "'%s' is not chips: write a whole number from 0 to 2^64 - 1 in digits "
                         "alone, counting in the smallest unit",
                         hr_quote(number, length).text);
    }
    in->written->seats_with_chips |= hr_seat_bit(in->written->seating.player_count - 1);
    in->place = AFTER_CHIPS;
    return HR_OK;
}

static hr_status take_hand_part(const seat_reader *in, const hr_word *head) {
    hr_player *player = last_player_read(in);
    const bool folds = is_fold_word(in->text + head->start, head->length);
    if (player->folded || (folds && player->card_count > 0)) {
        return refuse_seat_syntax(in, head->start, "a player has either cards or 'fold', not both");
    }
    player->folded = folds;
    return folds ? HR_OK : take_cards(in, head, &player->card_count);
}

static hr_status take_player_word(seat_reader *in, const hr_word *word) {
    if (in->place == AFTER_EQUALS) {
        return take_chips(in, word->start, word->length);
    }
    if (in->place == AFTER_CHIPS) {
        return refuse_seat_syntax(in, word->start,
                                  "nothing may follow the chips; write 1000, not 1,000");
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

static hr_status take_seat_word(seat_reader *in, const hr_word *word) {
    if (in->place != IN_BOARD) {
        return blame(in, take_player_word(in, word));
    }
    if (word->label == HR_LABEL_BOARD && in->written->seating.board_count == 0) {
        return HR_OK;
    }
    const hr_word head = word_before_chips(in, *word);
    if (head.length < word->length || is_fold_word(in->text + head.start, head.length)) {
        return refuse_seat_syntax(in, word->start, "a player stands where the board should be");
    }
    return blame(in, take_cards(in, word, &in->written->seating.board_count));
}

static hr_status end_player(const seat_reader *in) {
    if (in->place != AFTER_EQUALS) {
        return HR_OK;
    }
    return blame(in, refuse_seat_syntax(in, in->equals_offset, "the chips are missing after '='"));
}

static hr_status start_player(seat_reader *in, size_t offset) {
    written_showdown *written = in->written;
    const size_t seat = written->seating.player_count;
    if (seat == HR_MAX_SEATS) {
        return hr_refuse(in->fault, HR_ERROR_COUNT, offset, "more than %d seats", HR_MAX_SEATS);
    }
    written->players[seat] = (hr_player){.cards = written->cards + written->card_count};
    written->player_offsets[seat] = offset;
    written->seating.player_count++;
    in->place = IN_CARDS;
    return HR_OK;
}

static void start_board(seat_reader *in, size_t offset) {
    in->written->seating.board = in->written->cards + in->written->card_count;
    in->written->board_offset = offset;
    in->place = IN_BOARD;
}

static hr_status take_all_words(seat_reader *in, size_t length) {
    hr_scanner scanner = hr_scan(in->text, length);
    hr_word word;
    hr_status status = HR_OK;
    while (status == HR_OK && hr_next_word(&scanner, &word)) {
        status = take_seat_word(in, &word);
    }
    return status == HR_OK ? end_player(in) : status;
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

enum { MAX_WORDS = MAX_WRITTEN_CARDS + 3 * HR_MAX_SEATS };

/* A line's words. Each one's `cell` is the number of its field. */
typedef struct {
    hr_word words[MAX_WORDS];
    size_t count;
    bool last_field_is_empty;
    bool is_framed; /* by a bar at each end, as in a Markdown table */
} fields;

static size_t count_bars(const char *text, size_t from, size_t to) {
    size_t bars = 0;
    for (; from < to && text[from] != '#'; from++) {
        bars += text[from] == '|';
    }
    return bars;
}

static hr_status split_fields(const seat_reader *in, size_t length, fields *line) {
    const bool by_bars = count_bars(in->text, 0, length) > 0;
    hr_scanner scanner = hr_scan(in->text, length);
    hr_word word;
    size_t bars = 0;
    size_t end = 0;
    for (line->count = 0; hr_next_word(&scanner, &word); end = word.start + word.length) {
        if (line->count == MAX_WORDS) {
            return refuse_seat_syntax(in, word.start, "more words than any showdown has");
        }
        bars += count_bars(in->text, end, word.start);
        word.cell = by_bars ? bars : word.cell;
        line->words[line->count++] = word;
    }
    const size_t last_field = by_bars ? bars + count_bars(in->text, end, length) : scanner.cells;
    line->last_field_is_empty = line->count > 0 && last_field > line->words[line->count - 1].cell;
    line->is_framed = by_bars && line->last_field_is_empty && line->words[0].cell == 1;
    return HR_OK;
}

static bool is_a_whole_hand(const seat_reader *in, size_t count) {
    const hr_rules *rules = hr_rules_of(in->written->seating.game);
    return hr_sizes_allow(rules->with_board, count) ||
           (rules->with_board.most == 0 && hr_sizes_allow(rules->alone, count));
}

/* Within a field, a whole player may follow a whole player. */
static bool starts_next_player(const seat_reader *in, const hr_word *word) {
    const hr_player *player = last_player_read(in);
    if (in->place == AFTER_EQUALS ||
        (in->place == IN_CARDS && !player->folded && !is_a_whole_hand(in, player->card_count))) {
        return false;
    }
    const hr_word head = word_before_chips(in, *word);
    const size_t cards = hr_word_cards(in->text + head.start, head.length, NULL, 0);
    return is_fold_word(in->text + head.start, head.length) || is_a_whole_hand(in, cards) ||
           (cards > 0 && in->place == AFTER_CHIPS);
}

/* Short deck is played both ways, and the size of its hands says which. */
static bool needs_a_board(const hr_seating *seating) {
    const hr_rules *rules = hr_rules_of(seating->game);
    const hr_player *hand = hr_first_shown_hand(seating);
    return rules->alone.most == 0 ||
           (hand != NULL && hr_sizes_allow(rules->with_board, hand->card_count));
}

static hr_status start_field(seat_reader *in, const fields *line, size_t at) {
    const hr_word *word = &line->words[at];
    if (word->cell > (at > 0 ? line->words[at - 1].cell + 1 : line->is_framed)) {
        return refuse_seat_syntax(
            in, word->start, "the field before this one is empty; write 'fold' for an empty seat");
    }
    const bool is_last = at > 0 && word->cell == line->words[line->count - 1].cell;
    if (is_last && needs_a_board(&in->written->seating)) {
        start_board(in, word->start);
        return HR_OK;
    }
    return start_player(in, word->start);
}

/* In "AsKs5d7c|2h3h4h5h|" the board is missing, though an Omaha hand could pass for one. */
static hr_status check_last_field(const seat_reader *in, const fields *line) {
    const hr_seating *seating = &in->written->seating;
    const hr_player *hand = hr_first_shown_hand(seating);
    if (line->last_field_is_empty && !line->is_framed && hand != NULL && seating->board_count > 0 &&
        seating->board_count == hand->card_count) {
        return refuse_seat_syntax(
            in, in->written->board_offset,
            "this may be a hand whose board is missing; end the line with the "
            "board, and no separator after it");
    }
    return HR_OK;
}

hr_status read_showdown_line(written_showdown *written, const char *text, size_t length,
                             hr_fault *fault) {
    seat_reader in = {.written = written, .text = text, .fault = fault};
    fields line;
    hr_status status = split_fields(&in, length, &line);
    for (size_t at = 0; status == HR_OK && at < line.count; at++) {
        const hr_word *word = &line.words[at];
        if (at == 0 || word->cell != line.words[at - 1].cell) {
            status = end_player(&in);
            status = status == HR_OK ? start_field(&in, &line, at) : status;
        } else if (in.place != IN_BOARD && starts_next_player(&in, word)) {
            status = start_player(&in, word->start);
        }
        status = status == HR_OK ? take_seat_word(&in, word) : status;
    }
    status = status == HR_OK ? end_player(&in) : status;
    return status == HR_OK ? check_last_field(&in, &line) : status;
}
