/* Divides a line of a file into its players and its board. */
#include "rows/read/seats_words.h"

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
