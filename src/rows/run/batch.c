#include "rows/run/batch.h"

#include "lib/eval/verdict.h"

#include <string.h>

hr_columns batch_columns(batch *rows) {
    hr_columns columns;
    columns.upcoming = NULL;
    for (size_t i = 0; i < HR_MAX_ROW_CARDS; i++) {
        columns.at[i] = rows->cards[i];
    }
    return columns;
}

/* Ranks one player's hands, and returns how many come before the first invalid one. */
static size_t rank_player(const score_options *options, row_shape shape, const hr_columns *cards,
                          size_t player, hr_side side, size_t count, hr_rank *ranks) {
    hr_scoring scoring;
    if (!hr_make_scoring(options->rows.game, side, shape.hand, shape.board, &scoring)) {
        memset(ranks, 0, count * sizeof *ranks);
        return 0;
    }
    hr_columns own;
    own.upcoming = cards->upcoming != NULL
                       ? (const char *)cards->upcoming + player * count * HR_UPCOMING_BYTES
                       : NULL;
    for (size_t i = 0; i < shape.hand + shape.board; i++) {
        own.at[i] = cards->at[i + (i < shape.hand ? player : options->rows.hands - 1) * shape.hand];
    }
    if (options->kernel->rank->columns(&scoring, &own, count, ranks) == 0) {
        return count;
    }
    size_t valid = 0;
    while (valid < count && ranks[valid] != 0) {
        valid++;
    }
    return valid;
}

static size_t rows_before_a_shared_card(const hr_columns *cards, size_t hand, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const hr_columns one = hr_columns_from(cards, 2 * hand, i);
        if (hr_scalar_decoder.count_shared(&one, hand, 1) != 0) {
            return i;
        }
    }
    return count;
}

static void judge_pairs(const hr_rank *restrict black, const hr_rank *restrict white, size_t count,
                        uint8_t *restrict verdicts) {
    for (size_t i = 0; i < count; i++) {
        verdicts[i] = hr_verdict_of_valid(black[i], white[i]);
    }
}

static void count_outcomes(const scored_rows *rows, uint64_t *outcomes) {
    if (rows->hands == 1) {
        const hr_class *classes = hr_orders[hr_games[rows->game].order].classes;
        for (size_t i = 0; i < rows->count; i++) {
            outcomes[classes[rows->ranks[i]].category]++;
        }
        return;
    }
    uint16_t black = 0;
    uint16_t white = 0;
    for (size_t i = 0; i < rows->count; i++) {
        black += rows->verdicts[i] == HR_BLACK_WINS;
        white += rows->verdicts[i] == HR_WHITE_WINS;
    }
    outcomes[HR_BLACK_WINS] += black;
    outcomes[HR_WHITE_WINS] += white;
    outcomes[HR_TIE] += rows->count - black - white;
}

size_t score_batch(const score_options *options, row_shape shape, const hr_columns *cards,
                   size_t count, chunk *work, uint64_t first_line) {
    const row_format *format = &options->rows;
    score_totals *totals = &((batch *)work->state)->totals;
    _Alignas(64) hr_rank ranks[BATCH_ROWS];
    _Alignas(64) hr_rank others[BATCH_ROWS];
    _Alignas(64) uint8_t verdicts[BATCH_ROWS];
    scored_rows rows = {.game = format->game,
                        .hands = format->hands,
                        .shape = shape,
                        .first_line = first_line,
                        .cards = cards,
                        .ranks = ranks,
                        .others = others,
                        .verdicts = verdicts,
                        .spellings = &((batch *)work->state)->spellings};

    count = rank_player(options, shape, cards, 0, HR_SIDE_HIGH, count, ranks);
    if (format->hands == 2) {
        count = rank_player(options, shape, cards, 1, HR_SIDE_HIGH, count, others);
        const hr_decoder *decoder = options->kernel->decode;
        const size_t shared = (decoder != NULL ? decoder : &hr_scalar_decoder)
                                  ->count_shared(cards, shape.hand, count);
        if (shared > 0 && format->one_deck) {
            count = rows_before_a_shared_card(cards, shape.hand, count);
        } else {
            totals->shared += shared;
        }
        judge_pairs(ranks, others, count, verdicts);
    } else if (hr_games[format->game].hi_lo) {
        count = rank_player(options, shape, cards, 0, HR_SIDE_LOW, count, others);
    } else {
        rows.others = NULL;
    }

    rows.count = count;
    write_results(&options->style, &rows, &work->output);
    if (options->count_outcomes) {
        count_outcomes(&rows, totals->outcomes);
    }
    totals->scored += count;
    return count;
}

void mark_row(void *context, chunk *work, uint64_t line_number) {
    const score_options *options = ((const scorer *)context)->options;
    const scored_rows marked = marked_row(options->rows.game, options->rows.hands, line_number);
    write_results(&options->style, &marked, &work->output);
}

void collect_totals(void *context, chunk *work) {
    score_totals *all = ((const scorer *)context)->totals;
    score_totals *part = &((batch *)work->state)->totals;
    all->scored += part->scored;
    all->shared += part->shared;
    all->scored_in_bulk += part->scored_in_bulk;
    for (size_t i = 0; i < OUTCOMES; i++) {
        all->outcomes[i] += part->outcomes[i];
    }
    *part = (score_totals){0};
}
