/* Each row as named fields. One list of fields gives JSON, CSV, its header, and explained text. */
#include "rows/write/results.h"

#include <handrank/handrank.h>
#include <string.h>

static void add_place(record *r, const result_style *style, uint64_t line_number) {
    if (style->file != NULL) {
        /* A spreadsheet would run a cell that starts like a formula; "./" keeps it the same path.
         */
        char path[4096];
        const bool like_a_formula = r->format == FORMAT_CSV && strcmp(style->file, "-") != 0 &&
                                    strchr("=+-@\t\r", style->file[0]) != NULL;
        hr_text text = hr_text_in(path, sizeof path);
        hr_text_add(&text, like_a_formula ? "./" : "");
        hr_text_add(&text, style->file);
        put_text(r, "file", path);
    }
    put_number(r, "line", line_number);
}

typedef struct {
    const char *best, *description;
} field_names;

static void add_explanation(record *r, field_names names, const scored_rows *rows, size_t i,
                            size_t player, hr_side side) {
    const hr_rank rank = player == 0 && side == HR_SIDE_HIGH ? rows->ranks[i] : rows->others[i];
    if (rank == 0 || rank == HR_NO_LOW) {
        put_text(r, names.best, NULL);
        put_text(r, names.description, NULL);
        return;
    }
    const row_shape shape = rows->shape;
    hr_card hand[HR_MAX_HAND];
    hr_card board[HR_MAX_BOARD];
    for (size_t at = 0; at < shape.hand; at++) {
        hand[at] = rows->cards->at[player * shape.hand + at][i];
    }
    for (size_t at = 0; at < shape.board; at++) {
        board[at] = rows->cards->at[(size_t)rows->hands * shape.hand + at][i];
    }
    hr_card best[5];
    const size_t count = (side == HR_SIDE_LOW ? hr_best_low_cards : hr_best_cards)(
        rows->game, hand, shape.hand, board, shape.board, best);
    char text[HR_TEXT_SIZE];
    hr_format_cards(best, count, text, sizeof text);
    put_text(r, names.best, text);
    hr_describe(side == HR_SIDE_LOW ? HR_GAME_RAZZ : rows->game, rank, text, sizeof text);
    put_text(r, names.description, text);
}

static void add_pair(record *r, bool explain, const scored_rows *rows, size_t i) {
    static const char *const sentences[] = {"Tie.", "Black wins.", "White wins.", "Invalid."};
    static const char *const words[] = {"tie", "black", "white", "invalid"};
    if (r->format == FORMAT_TEXT) {
        put_text(r, "winner", sentences[rows->verdicts[i] % 4]);
    } else {
        put_text(r, "winner", words[rows->verdicts[i] % 4]);
        put_number(r, "black_rank", rows->ranks[i]);
        put_number(r, "white_rank", rows->others[i]);
    }
    if (explain) {
        char reason[HR_TEXT_SIZE];
        hr_explain(rows->game, rows->ranks[i], rows->others[i], reason, sizeof reason);
        put_text(r, "reason", rows->verdicts[i] != HR_INVALID ? reason : NULL);
        add_explanation(r, (field_names){"black_best", "black_description"}, rows, i, 0,
                        HR_SIDE_HIGH);
        add_explanation(r, (field_names){"white_best", "white_description"}, rows, i, 1,
                        HR_SIDE_HIGH);
    }
}

static void add_hand(record *r, bool explain, const scored_rows *rows, size_t i) {
    const bool hi_lo = rows->others != NULL;
    put_number(r, "rank", rows->ranks[i]);
    put_text(r, "category", hr_category_name(hr_rank_category(rows->game, rows->ranks[i])));
    if (hi_lo && rows->others[i] == HR_NO_LOW) {
        put_text(r, "low_rank", NULL);
    } else if (hi_lo) {
        put_number(r, "low_rank", rows->others[i]);
    }
    if (explain) {
        add_explanation(r, (field_names){"best", "description"}, rows, i, 0, HR_SIDE_HIGH);
    }
    if (explain && hi_lo) {
        add_explanation(r, (field_names){"low_best", "low_description"}, rows, i, 0, HR_SIDE_LOW);
    }
}

static void write_record(record r, const result_style *style, const scored_rows *rows, size_t i) {
    if (needs_line_numbers(style)) {
        add_place(&r, style, rows->first_line + i);
    }
    (rows->hands == 2 ? add_pair : add_hand)(&r, style->explain, rows, i);
    end_record(&r);
}

void write_records(const result_style *style, const scored_rows *rows, size_t from, buffer *out) {
    for (size_t i = from; i < rows->count; i++) {
        write_record(start_record(out, style->format), style, rows, i);
    }
}

void write_csv_header(const result_style *style, hr_game game, unsigned hands, buffer *out) {
    const scored_rows marked = marked_row(game, hands, 0);
    write_record(start_csv_header(out), style, &marked, 0);
}

scored_rows marked_row(hr_game game, unsigned hands, uint64_t line_number) {
    static const hr_rank no_rank = 0;
    static const uint8_t no_verdict = HR_INVALID;
    return (scored_rows){.game = game,
                         .hands = hands,
                         .count = 1,
                         .first_line = line_number,
                         .ranks = &no_rank,
                         .others = hands == 2 || hr_games[game].hi_lo ? &no_rank : NULL,
                         .verdicts = &no_verdict};
}
