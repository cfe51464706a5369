/* Reads the players and the board of a showdown, from texts of their own or from one line. */
#include "lib/core/cards.h"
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

static bool is_word(const char *word, size_t length, const char *name) {
    return length == strlen(name) && strncasecmp(word, name, length) == 0;
}

static bool is_fold_word(const char *word, size_t length) {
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

static hr_status read_chips(const seat_reader *in, size_t offset, size_t length, uint64_t *chips) {
    const char *number = in->text + offset;
    const bool may_be_thousands = length > 4 && memcmp(number + length - 4, ".000", 4) == 0;
    if (may_be_thousands || hr_word_number(number, length, chips) != HR_NUMBER) {
        return hr_refuse(in->fault, HR_ERROR_SYNTAX, offset,
                         "'%s' is not chips: write a whole number from 0 to 2^64 - 1 in digits "
                         "alone, counting in the smallest unit",
                         hr_quote(number, length).text);
    }
    return HR_OK;
}

static hr_status take_chips(seat_reader *in, size_t offset, size_t length) {
    in->written->seats_with_chips |= hr_seat_bit(in->written->seating.player_count - 1);
    in->place = AFTER_CHIPS;
    return read_chips(in, offset, length, &last_player_read(in)->chips);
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

/* The first board's size is that of all. */
static hr_status end_board(const seat_reader *in) {
    written_showdown *written = in->written;
    hr_seating *seating = &written->seating;
    if (seating->extra_boards == 0) {
        seating->board_count = written->last_board_count;
    } else if (written->last_board_count != seating->board_count) {
        return hr_refuse(in->fault, HR_ERROR_COUNT, written->last_board_offset,
                         "the first has %zu cards, and this one %zu; write each board in full, "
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

static hr_status take_seat_word(seat_reader *in, const hr_word *word) {
    if (in->place != IN_BOARD) {
        return blame(in, take_player_word(in, word));
    }
    if (word->label == HR_LABEL_STREET ||
        (word->label == HR_LABEL_BOARD && in->written->last_board_count == 0)) {
        return HR_OK;
    }
    const hr_word head = word_before_chips(in, *word);
    if (head.length < word->length || is_fold_word(in->text + head.start, head.length)) {
        return refuse_seat_syntax(in, word->start, "a player stands where the board should be");
    }
    return blame(in, take_board_word(in, *word));
}

static hr_status end_field(const seat_reader *in) {
    if (in->place == IN_BOARD) {
        return blame(in, end_board(in));
    }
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

/* A line's words. Each one's `cell` is the number of its field. */
typedef struct {
    word_list list;
    size_t board_field; /* if a header says; otherwise NOWHERE */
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

static hr_status split_fields(const seat_reader *in, size_t length, fields *found) {
    const bool by_bars = count_bars(in->text, 0, length) > 0;
    hr_scanner scanner = hr_scan(in->text, length);
    hr_word word;
    size_t bars = 0;
    size_t end = 0;
    for (found->list.count = 0; hr_next_word(&scanner, &word); end = word.start + word.length) {
        if (found->list.count == MOST_WORDS) {
            return refuse_seat_syntax(in, word.start, "more words than any showdown has");
        }
        bars += count_bars(in->text, end, word.start);
        word.cell = by_bars ? bars : word.cell;
        found->list.words[found->list.count++] = word;
    }
    const size_t last_field = by_bars ? bars + count_bars(in->text, end, length) : scanner.cells;
    found->last_field_is_empty =
        found->list.count > 0 && last_field > found->list.words[found->list.count - 1].cell;
    found->is_framed = by_bars && found->last_field_is_empty && found->list.words[0].cell == 1;
    return HR_OK;
}

/* One card could be a hand of `partial`, but beside others it is a part of one. */
static bool is_a_whole_hand(const seat_reader *in, size_t count) {
    const hr_rules *rules = hr_rules_of(in->written->seating.game);
    return hr_sizes_allow(rules->with_board, count) ||
           (rules->with_board.most == 0 && count > 1 && hr_sizes_allow(rules->alone, count));
}

/* Within a field, a whole player may follow a whole player. */
static bool starts_next_player(const seat_reader *in, const hr_word *word) {
    const hr_player *player = last_player_read(in);
    if (in->place == AFTER_EQUALS ||
        (in->place == IN_CARDS && !player->folded && !is_a_whole_hand(in, player->card_count))) {
        return false;
    }
    const hr_word head = word_before_chips(in, *word);
    const size_t cards =
        hr_word_game_cards(in->written->seating.game, in->text + head.start, head.length, NULL, 0);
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

static hr_status start_field(seat_reader *in, const fields *found, size_t at) {
    const hr_word *word = &found->list.words[at];
    if (word->cell > (at > 0 ? found->list.words[at - 1].cell + 1 : found->is_framed)) {
        return refuse_seat_syntax(
            in, word->start, "the field before this one is empty; write 'fold' for an empty seat");
    }
    const bool is_last = at > 0 && word->cell == found->list.words[found->list.count - 1].cell;
    if (found->board_field != NOWHERE ? word->cell == found->board_field
                                      : is_last && needs_a_board(&in->written->seating)) {
        start_board(in, word->start);
        return HR_OK;
    }
    return start_player(in, word->start);
}

/* In "AsKs5d7c|2h3h4h5h|" the board is missing, though an Omaha hand could pass for one. */
static hr_status check_last_field(const seat_reader *in, const fields *found) {
    const hr_seating *seating = &in->written->seating;
    const hr_player *hand = hr_first_shown_hand(seating);
    if (found->last_field_is_empty && !found->is_framed && hand != NULL &&
        seating->board_count > 0 && seating->board_count == hand->card_count) {
        return refuse_seat_syntax(
            in, in->written->board_offset,
            "this may be a hand whose board is missing; end the line with the "
            "board, and no separator after it");
    }
    return HR_OK;
}

/* A word of no length stands for a table's empty seat, which has put nothing in. */
static hr_status read_fields(seat_reader *in, const fields *found, uint64_t *empty_seats) {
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

/* Each chosen column is a field, but those of the board are one. */
static hr_status fields_of_cells(const table *layout, const line *text, fields *found,
                                 buffer *spare, hr_fault *fault) {
    row_cells cells;
    word_list filled;
    if (find_cells(layout, text, &cells, fault) != HR_OK ||
        list_cell_words(layout, text, &cells, true, &filled, spare, fault) != HR_OK) {
        return fault->status;
    }
    word_list *list = &found->list;
    list->text = filled.text;
    list->count = 0;
    for (size_t i = 0, next = 0; i < layout->chosen.count; i++) {
        const bool is_board = layout->chosen.columns[i].part == THE_BOARD;
        found->board_field = is_board && found->board_field == NOWHERE ? i : found->board_field;
        do {
            if (list->count == MOST_WORDS) {
                return refuse_too_many_cards(cells.at[i].start, fault);
            }
            const bool has_word = next < filled.count && filled.words[next].cell == i;
            hr_word *word = &list->words[list->count++];
            *word = has_word ? filled.words[next++] : (hr_word){.start = cells.at[i].start};
            word->cell = is_board ? found->board_field : i;
        } while (next < filled.count && filled.words[next].cell == i);
    }
    return HR_OK;
}

/* Reads "antes=100" at this word, perhaps with spaces around the sign. Returns the words it takes.
 */
static size_t read_antes(const seat_reader *in, const word_list *list, size_t at, uint64_t *antes,
                         hr_status *status) {
    const hr_word *first = &list->words[at];
    const hr_word head = word_before_chips(in, *first);
    if (!is_word(in->text + head.start, head.length, "antes") &&
        !is_word(in->text + head.start, head.length, "ante")) {
        return 0;
    }
    const hr_word *word = first;
    size_t from = head.start + head.length;
    for (bool has_sign = false;; has_sign = true, from++) {
        if (from == word->start + word->length && word + 1 < list->words + list->count &&
            word[1].cell == first->cell) {
            from = (++word)->start;
        }
        if (has_sign) {
            *status = read_chips(in, from, word->start + word->length - from, antes);
            return (size_t)(word - first) + 1;
        }
        if (from == word->start + word->length || in->text[from] != '=') {
            return 0;
        }
    }
}

static hr_status refuse_crowded_antes(const seat_reader *in, size_t offset) {
    return refuse_seat_syntax(in, offset,
                              "the antes need a field of their own, as in 'antes=1000'");
}

/* Takes the antes out of the fields, and their field with them: it is no seat. */
static hr_status take_antes(const seat_reader *in, fields *found, uint64_t *antes) {
    word_list *list = &found->list;
    hr_status status = HR_OK;
    size_t at = 0;
    size_t taken = 0;
    while (at < list->count && (taken = read_antes(in, list, at, antes, &status)) == 0) {
        at++;
    }
    if (taken == 0 || status != HR_OK) {
        return status;
    }
    const size_t field = list->words[at].cell;
    const size_t offset = list->words[at].start;
    if ((at > 0 && list->words[at - 1].cell == field) ||
        (at + taken < list->count && list->words[at + taken].cell == field)) {
        return refuse_crowded_antes(in, offset);
    }
    for (list->count -= taken; at < list->count; at++) {
        list->words[at] = list->words[at + taken];
        list->words[at].cell--;
    }
    found->board_field -= found->board_field != NOWHERE && found->board_field > field;
    return list->count > 0 ? HR_OK
                           : refuse_seat_syntax(in, offset, "there are antes, but no players");
}

/* A table's header names the hands and the board, so the antes may stand in any other cell. */
static hr_status find_antes_in_row(const table *layout, const line *text, uint64_t *antes,
                                   hr_fault *fault) {
    const seat_reader in = {.text = text->text, .fault = fault};
    hr_status status = HR_OK;
    cell value;
    for (cell_cursor cursor = cells_of(text, layout->delimiter);
         status == HR_OK && next_cell(&cursor, &value, &value);) {
        word_list list;
        hr_scanner scanner = hr_scan(text->text, value.end);
        scanner.at = value.start;
        for (list.count = 0; list.count < 4 && hr_next_word(&scanner, &list.words[list.count]);
             list.count++) {
        }
        const size_t taken = list.count > 0 ? read_antes(&in, &list, 0, antes, &status) : 0;
        if (status == HR_OK && taken > 0 && taken < list.count) {
            return refuse_crowded_antes(&in, list.words[0].start);
        }
    }
    return status;
}

/* Where the game may change, hands of five cards or more are high, and smaller ones hold'em. */
static hr_status read_seats(const row_format *format, const table *layout, const line *text,
                            written_showdown *written, hr_fault *fault) {
    seat_reader in = {.written = written, .text = text->text, .fault = fault};
    fields found;
    found.list.count = 0;
    found.board_field = NOWHERE;
    found.is_framed = found.last_field_is_empty = false;
    buffer spare = {0};
    hr_status status = layout != NULL ? fields_of_cells(layout, text, &found, &spare, fault)
                                      : split_fields(&in, text->length, &found);
    in.text = spare.length > 0 ? spare.bytes : text->text;
    uint64_t empty_seats = 0;
    uint64_t antes = 0;
    status = status == HR_OK ? take_antes(&in, &found, &antes) : status;
    if (status == HR_OK && layout != NULL && layout->delimiter != HR_JSON && antes == 0) {
        status = find_antes_in_row(layout, text, &antes, fault);
    }
    if (status == HR_OK) {
        start_written(written, format->game_may_change ? HR_GAME_HOLDEM : format->game);
        status = read_fields(&in, &found, &empty_seats);
        const hr_player *hand = hr_first_shown_hand(&written->seating);
        if (format->game_may_change && found.board_field == NOWHERE && hand != NULL &&
            hand->card_count >= hr_games[HR_GAME_HIGH].alone.least) {
            start_written(written, HR_GAME_HIGH);
            in.place = IN_BOARD;
            status = read_fields(&in, &found, &empty_seats);
        }
        written->seating.antes = antes;
        written->seats_with_chips |= written->seats_with_chips != 0 ? empty_seats : 0;
    }
    buffer_free(&spare);
    return status == HR_OK && written->seating.player_count > 0 ? check_written(written, fault)
                                                                : status;
}

hr_status read_showdown(const row_format *format, const table *layout, const line *text,
                        written_showdown *written, hr_fault *fault) {
    if (layout == NULL || !is_passed_over(layout, text)) {
        const hr_status status = read_seats(format, layout, text, written, fault);
        if (status == HR_OK || layout == NULL) {
            return status;
        }
        if (may_fall_back(layout, text) &&
            read_seats(format, NULL, text, written, &(hr_fault){0}) == HR_OK) {
            return HR_OK;
        }
        if (!is_a_comment_after_all(text)) {
            return status;
        }
    }
    start_written(written, format->game);
    return HR_OK;
}
