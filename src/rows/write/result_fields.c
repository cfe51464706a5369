/* Each result as named fields. One list of them gives JSON, CSV, its header, and explained text. */
#include "rows/write/results.h"

#include <handrank/eval.h>

/* A bad row has no batch, and ranks of 0. */
typedef struct {
    const batch *rows;
    size_t index;
    uint64_t line_number;
    hr_rank rank, other; /* White's, or the low */
    uint8_t verdict;
} result;

static void put_place(record *to, const char *file, uint64_t line_number) {
    if (file != NULL) {
        char path[4096];
        hr_text text = hr_text_in(path, sizeof path);
        /* The same path, where the apostrophe would make it another. */
        hr_text_add(&text, to->format == FORMAT_CSV && starts_a_formula(file) ? "./" : "");
        hr_text_add(&text, file);
        put_text(to, "file", path);
    }
    put_number(to, "line", line_number);
}

/* The names of the fields that word a hand. */
typedef struct {
    const char *best, *description, *wilds;
} word_names;

#define WORD_NAMES(prefix) ((word_names){prefix "best", prefix "description", prefix "wilds"})

static void put_words(record *to, word_names names, hr_game game, const result *what, size_t seat,
                      hr_side side) {
    hr_hand_words words;
    const bool has_words =
        what->rows != NULL && word_hand_in_row(game, side, what->rows, seat, what->index, &words);
    put_text(to, names.best, has_words ? words.best : NULL);
    put_text(to, names.description, has_words ? words.description : NULL);
    if (hr_games[game].wild != HR_WILD_NONE) {
        put_text(to, names.wilds, has_words && words.wilds[0] != '\0' ? words.wilds : NULL);
    }
}

static void put_pair(record *to, const result_style *style, const result *pair) {
    static const char *const sentences[] = {"Tie.", "Black wins.", "White wins.", "Invalid."};
    static const char *const words[] = {"tie", "black", "white", "invalid"};
    put_text(to, "winner", (to->format == FORMAT_TEXT ? sentences : words)[pair->verdict % 4]);
    if (to->format != FORMAT_TEXT) {
        put_number(to, "black_rank", pair->rank);
        put_number(to, "white_rank", pair->other);
    }
    if (style->explain) {
        char reason[HR_TEXT_SIZE];
        hr_explain(style->game, pair->rank, pair->other, reason, sizeof reason);
        put_text(to, "reason", pair->verdict != HR_INVALID ? reason : NULL);
        put_words(to, WORD_NAMES("black_"), style->game, pair, 0, HR_SIDE_HIGH);
        put_words(to, WORD_NAMES("white_"), style->game, pair, 1, HR_SIDE_HIGH);
    }
}

static void put_hand(record *to, const result_style *style, const result *hand) {
    const bool hi_lo = hr_games[style->game].hi_lo;
    put_number(to, "rank", hand->rank);
    put_text(to, "category", hr_category_name(hr_rank_category(style->game, hand->rank)));
    if (hi_lo && hand->other == HR_NO_LOW) {
        put_text(to, "low_rank", NULL);
    } else if (hi_lo) {
        put_number(to, "low_rank", hand->other);
    }
    if (style->explain) {
        put_words(to, WORD_NAMES(""), style->game, hand, 0, HR_SIDE_HIGH);
    }
    if (style->explain && hi_lo) {
        put_words(to, WORD_NAMES("low_"), style->game, hand, 0, HR_SIDE_LOW);
    }
}

static void put_result(record to, const result_style *style, const result *what) {
    if (to.format != FORMAT_TEXT) {
        put_place(&to, style->file, what->line_number);
    }
    (style->hands == 2 ? put_pair : put_hand)(&to, style, what);
    end_record(&to);
}

void write_result_records(const result_style *style, const scored_rows *part, buffer *out) {
    const batch_scores *scores = part->scores;
    for (size_t i = part->from; i < part->to; i++) {
        result what = {part->rows, i, part->first_line + i, .rank = scores->high[0][i]};
        if (style->hands == 2) {
            what.other = scores->high[1][i];
            what.verdict = scores->verdicts[i];
        } else if (hr_games[style->game].hi_lo) {
            what.other = scores->low[0][i];
        }
        put_result(start_record(out, style->format), style, &what);
    }
}

void put_invalid_result(record to, const result_style *style, uint64_t line_number) {
    put_result(to, style, &(result){.line_number = line_number, .verdict = HR_INVALID});
}
