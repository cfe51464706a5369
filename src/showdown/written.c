#include "showdown/written.h"

#include "core/error.h"
#include "core/tokenizer.h"

#include <string.h>
#include <strings.h>

/* Reads words into the board, or into the last player. */
typedef struct {
    written_table *written;
    const char *text;
    hr_error *error;
    enum { IN_BOARD, IN_CARDS, AFTER_EQUALS, AFTER_CHIPS } place;
    size_t equals_offset;
} reader;

void start_written(written_table *written, hr_game game) {
    written->table = (hr_table){.game = game, .players = written->players};
    written->board_offset = written->card_count = 0;
    written->seats_with_chips = 0;
}

const hr_player *first_shown_hand(const hr_table *table) {
    for (size_t seat = 0; seat < table->player_count; seat++) {
        if (!table->players[seat].folded) {
            return &table->players[seat];
        }
    }
    return NULL;
}

static size_t column_of(const reader *in, size_t offset) {
    return hr_count_characters(in->text, offset) + 1;
}

static hr_player *last_player(const reader *in) {
    return &in->written->players[in->written->table.player_count - 1];
}

static hr_status blame(const reader *in, hr_status status) {
    const size_t seat = in->place == IN_BOARD ? 0 : in->written->table.player_count;
    return status == HR_OK ? HR_OK : hr_blame_seat(in->error, status, seat);
}

static hr_status fail_syntax(const reader *in, size_t offset, const char *message) {
    return hr_fail_at(in->error, HR_ERROR_SYNTAX, column_of(in, offset), "%s", message);
}

static bool is_fold(const char *word, size_t length) {
    return length == strlen("fold") && strncasecmp(word, "fold", length) == 0;
}

/* The part of a word before its "=", or all of it. */
static hr_word head_of(const reader *in, hr_word word) {
    const char *equals = memchr(in->text + word.start, '=', word.length);
    word.length = equals != NULL ? (size_t)(equals - in->text) - word.start : word.length;
    return word;
}

static hr_status take_cards(const reader *in, const hr_word *word, size_t *count) {
    written_table *written = in->written;
    hr_spelled_card spelled[MAX_WRITTEN_CARDS];
    const size_t room = MAX_WRITTEN_CARDS - written->card_count;
    const size_t found = hr_word_cards(in->text + word->start, word->length, spelled, room);
    if (found == 0) {
        return hr_fail_not_cards(in->error, in->text, word);
    }
    if (found > room) {
        return fail_syntax(in, word->start, "more cards than the deck has");
    }
    for (size_t i = 0; i < found; i++) {
        written->cards[written->card_count] = spelled[i].card;
        written->card_offsets[written->card_count++] = word->start + spelled[i].start;
    }
    *count += found;
    return HR_OK;
}

static hr_status take_chips(reader *in, size_t offset, size_t length) {
    const char *number = in->text + offset;
    const bool may_be_thousands = length > 4 && memcmp(number + length - 4, ".000", 4) == 0;
    if (may_be_thousands || hr_word_number(number, length, &last_player(in)->chips) != HR_NUMBER) {
        return hr_fail_at(in->error, HR_ERROR_SYNTAX, column_of(in, offset),
                          "'%s' is not chips: write a whole number from 0 to 2^64 - 1 in digits "
                          "alone, counting in the smallest unit",
                          hr_quote(number, length).text);
    }
    in->written->seats_with_chips |= hr_seat_bit(in->written->table.player_count - 1);
    in->place = AFTER_CHIPS;
    return HR_OK;
}

static hr_status take_hand_part(const reader *in, const hr_word *head) {
    hr_player *player = last_player(in);
    const bool folds = is_fold(in->text + head->start, head->length);
    if (player->folded || (folds && player->card_count > 0)) {
        return fail_syntax(in, head->start, "a player has either cards or 'fold', not both");
    }
    player->folded = folds;
    return folds ? HR_OK : take_cards(in, head, &player->card_count);
}

static hr_status take_player_word(reader *in, const hr_word *word) {
    if (in->place == AFTER_EQUALS) {
        return take_chips(in, word->start, word->length);
    }
    if (in->place == AFTER_CHIPS) {
        return fail_syntax(in, word->start, "nothing may follow the chips; write 1000, not 1,000");
    }
    const hr_word head = head_of(in, *word);
    const hr_status status = head.length > 0 ? take_hand_part(in, &head) : HR_OK;
    if (status != HR_OK || head.length == word->length) {
        return status;
    }
    in->place = AFTER_EQUALS;
    in->equals_offset = head.start + head.length;
    const size_t rest = word->length - head.length - 1;
    return rest > 0 ? take_chips(in, in->equals_offset + 1, rest) : HR_OK;
}

static hr_status take_word(reader *in, const hr_word *word) {
    if (in->place != IN_BOARD) {
        return blame(in, take_player_word(in, word));
    }
    if (word->label == HR_LABEL_BOARD && in->written->table.board_count == 0) {
        return HR_OK;
    }
    const hr_word head = head_of(in, *word);
    if (head.length < word->length || is_fold(in->text + head.start, head.length)) {
        return fail_syntax(in, word->start, "a player stands where the board should be");
    }
    return blame(in, take_cards(in, word, &in->written->table.board_count));
}

static hr_status end_player(const reader *in) {
    if (in->place != AFTER_EQUALS) {
        return HR_OK;
    }
    return blame(in, fail_syntax(in, in->equals_offset, "the chips are missing after '='"));
}

static hr_status start_player(reader *in, size_t offset) {
    written_table *written = in->written;
    const size_t seat = written->table.player_count;
    if (seat == HR_MAX_SEATS) {
        return hr_fail_at(in->error, HR_ERROR_COUNT, column_of(in, offset), "more than %d seats",
                          HR_MAX_SEATS);
    }
    written->players[seat] = (hr_player){.cards = written->cards + written->card_count};
    written->player_offsets[seat] = offset;
    written->table.player_count++;
    in->place = IN_CARDS;
    return HR_OK;
}

static void start_board(reader *in, size_t offset) {
    in->written->table.board = in->written->cards + in->written->card_count;
    in->written->board_offset = offset;
    in->place = IN_BOARD;
}

static hr_status take_all_words(reader *in, size_t length) {
    hr_scanner scanner = hr_scan(in->text, length);
    hr_word word;
    hr_status status = HR_OK;
    while (status == HR_OK && hr_next_word(&scanner, &word)) {
        status = take_word(in, &word);
    }
    return status == HR_OK ? end_player(in) : status;
}

hr_status read_player(written_table *written, const char *text, size_t length, hr_error *error) {
    reader in = {.written = written, .text = text, .error = error};
    const hr_status status = start_player(&in, 0);
    return status == HR_OK ? take_all_words(&in, length) : status;
}

hr_status read_board(written_table *written, const char *text, size_t length, hr_error *error) {
    reader in = {.written = written, .text = text, .error = error};
    start_board(&in, 0);
    return take_all_words(&in, length);
}

enum { MAX_WORDS = MAX_WRITTEN_CARDS + 3 * HR_MAX_SEATS };

/* A line's words. Each one's `cell` is the number of its field. */
typedef struct {
    hr_word words[MAX_WORDS];
    size_t count;
    bool last_field_is_empty;
} fields;

static size_t count_bars(const char *text, size_t from, size_t to) {
    size_t bars = 0;
    for (; from < to && text[from] != '#'; from++) {
        bars += text[from] == '|';
    }
    return bars;
}

static hr_status split_fields(const reader *in, size_t length, fields *line) {
    const bool by_bars = count_bars(in->text, 0, length) > 0;
    hr_scanner scanner = hr_scan(in->text, length);
    hr_word word;
    size_t bars = 0;
    size_t end = 0;
    for (line->count = 0; hr_next_word(&scanner, &word); end = word.start + word.length) {
        if (line->count == MAX_WORDS) {
            return fail_syntax(in, word.start, "more words than any showdown has");
        }
        bars += count_bars(in->text, end, word.start);
        word.cell = by_bars ? bars : word.cell;
        line->words[line->count++] = word;
    }
    const size_t last_field = by_bars ? bars + count_bars(in->text, end, length) : scanner.cells;
    line->last_field_is_empty = line->count > 0 && last_field > line->words[line->count - 1].cell;
    return HR_OK;
}

static bool is_a_whole_hand(const reader *in, size_t count) {
    const hr_rules *rules = hr_rules_of(in->written->table.game);
    return hr_sizes_allow(rules->with_board, count) ||
           (rules->with_board.most == 0 && hr_sizes_allow(rules->alone, count));
}

/* Within a field, a whole player may follow a whole player. */
static bool starts_next_player(const reader *in, const hr_word *word) {
    const hr_player *player = last_player(in);
    if (in->place == AFTER_EQUALS ||
        (in->place == IN_CARDS && !player->folded && !is_a_whole_hand(in, player->card_count))) {
        return false;
    }
    const hr_word head = head_of(in, *word);
    const size_t cards = hr_word_cards(in->text + head.start, head.length, NULL, 0);
    return is_fold(in->text + head.start, head.length) || is_a_whole_hand(in, cards) ||
           (cards > 0 && in->place == AFTER_CHIPS);
}

/* Short deck is played both ways, and the size of its hands says which. */
static bool needs_a_board(const hr_table *table) {
    const hr_rules *rules = hr_rules_of(table->game);
    const hr_player *hand = first_shown_hand(table);
    return rules->alone.most == 0 ||
           (hand != NULL && hr_sizes_allow(rules->with_board, hand->card_count));
}

static hr_status start_field(reader *in, const fields *line, size_t at) {
    const hr_word *word = &line->words[at];
    if (at > 0 && word->cell > line->words[at - 1].cell + 1) {
        return fail_syntax(in, word->start,
                           "the field before this one is empty; write 'fold' for an empty seat");
    }
    const bool is_last = at > 0 && word->cell == line->words[line->count - 1].cell;
    if (is_last && needs_a_board(&in->written->table)) {
        start_board(in, word->start);
        return HR_OK;
    }
    return start_player(in, word->start);
}

/* In "AsKs5d7c|2h3h4h5h|" the board is missing, though an Omaha hand could pass for one. */
static hr_status check_last_field(const reader *in, const fields *line) {
    const hr_table *table = &in->written->table;
    const hr_player *hand = first_shown_hand(table);
    if (line->last_field_is_empty && line->words[0].cell == 0 && hand != NULL &&
        table->board_count > 0 && table->board_count == hand->card_count) {
        return fail_syntax(in, in->written->board_offset,
                           "this may be a hand whose board is missing; end the line with the "
                           "board, and no separator after it");
    }
    return HR_OK;
}

hr_status read_table_line(written_table *written, const char *text, size_t length,
                          hr_error *error) {
    reader in = {.written = written, .text = text, .error = error};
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
        status = status == HR_OK ? take_word(&in, word) : status;
    }
    status = status == HR_OK ? end_player(&in) : status;
    return status == HR_OK ? check_last_field(&in, &line) : status;
}

/* A stake left out would count as nothing, and change every pot. */
static hr_status check_all_have_chips(const written_table *written, hr_error *error) {
    const uint64_t seats = written->seats_with_chips;
    for (size_t seat = 0; seats != 0 && seat < written->table.player_count; seat++) {
        if ((seats & hr_seat_bit(seat)) == 0) {
            hr_fail(error, HR_ERROR_SYNTAX,
                    "no chips are given, but player %zu has them; give them for all or for none",
                    hr_first_seat(seats) + 1);
            return hr_blame_seat(error, HR_ERROR_SYNTAX, seat + 1);
        }
    }
    return HR_OK;
}

hr_status settle_written(written_table *written, const hr_kernel *kernel, size_t *offset,
                         hr_error *error) {
    const hr_card *culprit = NULL;
    hr_status status = hr_check_table(&written->table, &culprit, error);
    status = status == HR_OK ? check_all_have_chips(written, error) : status;
    if (status == HR_OK) {
        written->pot_count =
            hr_settle_table(kernel, &written->table, written->outcomes, written->pots);
    } else if (culprit != NULL) {
        *offset = written->card_offsets[culprit - written->cards];
    } else {
        *offset =
            error->player > 0 ? written->player_offsets[error->player - 1] : written->board_offset;
    }
    return status;
}
