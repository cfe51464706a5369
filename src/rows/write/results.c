/* The formats that must keep up with the kernels: plain text and raw. */
#include "rows/write/results.h"

#include <handrank/eval.h>
#include <string.h>

/* Text is copied in pieces of a fixed size, and the next copy overwrites what was too much. */
typedef struct {
    char text[56];
    uint64_t length;
} four_verdicts;

#define FOUR_LINES(text)                                                                           \
    { text, sizeof(text) - 1 }
#define THREE_LINES(text)                                                                          \
    FOUR_LINES(text "Tie.\n"), FOUR_LINES(text "Black wins.\n"), FOUR_LINES(text "White wins.\n")
#define TWO_LINES(text)                                                                            \
    THREE_LINES(text "Tie.\n"), THREE_LINES(text "Black wins.\n"), THREE_LINES(text "White wins.\n")
#define ONE_LINE(text)                                                                             \
    TWO_LINES(text "Tie.\n"), TWO_LINES(text "Black wins.\n"), TWO_LINES(text "White wins.\n")

static void write_verdict_lines(void *style, const scored_rows *part, buffer *out) {
    enum { LONGEST_FOUR = 4 * sizeof "Black wins." };
    static const _Alignas(64) four_verdicts by_base_three[] = {
        ONE_LINE("Tie.\n"), ONE_LINE("Black wins.\n"), ONE_LINE("White wins.\n")};
    const uint8_t *verdicts = part->scores->verdicts + part->from;
    const size_t count = (part->to - part->from) / 4 * 4;
    char *at = buffer_reserve(out, count / 4 * LONGEST_FOUR);
    if (at == NULL) {
        return;
    }
    _Pragma("GCC unroll 4") for (const uint8_t *v = verdicts; v < verdicts + count; v += 4) {
        /* The product's top byte is 27 * v[0] + 9 * v[1] + 3 * v[2] + v[3]. */
        const uint32_t digits = v[0] | v[1] << 8U | v[2] << 16U | (uint32_t)v[3] << 24U;
        const four_verdicts *lines = &by_base_three[digits * 0x1B090301U >> 24];
        memcpy(at, lines->text, LONGEST_FOUR);
        at += lines->length;
    }
    out->length = (size_t)(at - out->bytes);
    scored_rows last_few = *part;
    last_few.from += count;
    write_result_records(style, &last_few, out);
}

static void spell_ranks(result_style *style) {
    const hr_game game = style->game;
    for (size_t i = 0; i < HR_COUNT_OF(style->categories); i++) {
        const char *name = hr_category_name((hr_category)i);
        memcpy(style->categories[i], name, strlen(name));
        style->categories[i][strlen(name)] = hr_games[game].hi_lo ? '\t' : '\n';
    }
    for (hr_rank rank = 1; rank <= hr_rank_count(game); rank++) {
        spelled_rank *spelled = &style->ranks[rank];
        const size_t digits = 1U + (rank >= 10) + (rank >= 100) + (rank >= 1000);
        for (size_t i = digits, rest = rank; i-- > 0; rest /= 10) {
            spelled->number[i] = (char)('0' + rest % 10);
        }
        spelled->number[digits] = '\t';
        spelled->number_length = (uint8_t)(digits + 1);
        spelled->category = (uint8_t)hr_rank_category(game, rank);
        spelled->line_length = (uint8_t)(digits + 2 + strlen(hr_category_name(spelled->category)));
    }
}

static inline char *put_rank(char *at, const result_style *style, hr_rank rank) {
    const spelled_rank *spelled = &style->ranks[rank];
    const char *category = style->categories[spelled->category];
    char *const category_at = at + spelled->number_length;
    char *const end = at + spelled->line_length;
    memcpy(at, spelled, sizeof *spelled);
    memcpy(category_at, category, sizeof style->categories[0]);
    return end;
}

static inline char *put_low(char *at, const result_style *style, hr_rank low) {
    static const spelled_rank none = {"-", 2, 0, 0};
    const spelled_rank *spelled = low == HR_NO_LOW ? &none : &style->ranks[low];
    memcpy(at, spelled, sizeof *spelled);
    at += spelled->number_length;
    at[-1] = '\n';
    return at;
}

static const hr_rank *lows_of(const scored_rows *part) {
    return hr_games[part->game].hi_lo ? part->scores->low[0] + part->from : NULL;
}

static void write_rank_lines(void *style, const scored_rows *part, buffer *out) {
    enum { ROOM_FOR_A_LINE = 32 };
    const hr_rank *ranks = part->scores->high[0] + part->from;
    const hr_rank *lows = lows_of(part);
    const size_t count = part->to - part->from;
    char *at = buffer_reserve(out, count * ROOM_FOR_A_LINE);
    if (at == NULL) {
        return;
    }
    if (lows != NULL) {
        for (size_t i = 0; i < count; i++) {
            at = put_low(put_rank(at, style, ranks[i]), style, lows[i]);
        }
    } else {
        _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) {
            at = put_rank(at, style, ranks[i]);
        }
    }
    out->length = (size_t)(at - out->bytes);
}

static void write_raw(void *style, const scored_rows *part, buffer *out) {
    const size_t count = part->to - part->from;
    if (((const result_style *)style)->hands == 2) {
        buffer_add_bytes(out, part->scores->verdicts + part->from, count);
        return;
    }
    const size_t per_row = hr_count_sides(&hr_games[part->game]);
    char *at = buffer_reserve(out, count * per_row * sizeof(hr_rank));
    for (size_t side = 0; at != NULL && side < per_row; side++) {
        const hr_rank *ranks = (side == 0 ? part->scores->high : part->scores->low)[0] + part->from;
        for (size_t i = 0; i < count; i++) {
            const uint8_t little_endian[] = {(uint8_t)ranks[i], (uint8_t)(ranks[i] >> 8)};
            memcpy(at + (i * per_row + side) * sizeof(hr_rank), little_endian, sizeof(hr_rank));
        }
        out->length += count * sizeof(hr_rank);
    }
}

static void write_records(void *style, const scored_rows *part, buffer *out) {
    write_result_records(style, part, out);
}

static void mark(void *context, const line *bad, const hr_fault *fault, buffer *out) {
    (void)fault;
    const result_style *style = context;
    if (style->format != FORMAT_RAW) {
        put_invalid_result(start_record(out, style->format), style, bad->number);
    } else if (style->hands == 2) {
        buffer_add_bytes(out, &(uint8_t){HR_INVALID}, 1);
    } else {
        buffer_add_bytes(out, (hr_rank[2]){0}, sizeof(hr_rank) << hr_games[style->game].hi_lo);
    }
}

row_writer result_writer(result_style *style) {
    const bool is_numbered = style->format == FORMAT_CSV || style->format == FORMAT_JSONL;
    row_writer writer = {style, is_numbered, write_records, .mark = mark};
    if (style->format == FORMAT_RAW) {
        writer.write = write_raw;
    } else if (!is_numbered && !style->explain && style->hands == 2) {
        writer.write = write_verdict_lines;
    } else if (!is_numbered && !style->explain) {
        spell_ranks(style);
        writer.write = write_rank_lines;
    }
    return writer;
}
