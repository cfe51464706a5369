/* The formats that must keep up with the kernels: plain text and raw. */
#include "rows/write/results.h"

#include <string.h>

/* Text is copied in pieces of a fixed size, and the next copy overwrites what was too much. */
typedef struct {
    char text[48];
    uint64_t length;
    uint64_t padding;
} four_verdicts;

#define FOUR_LINES(text)                                                                           \
    { text, sizeof(text) - 1, 0 }
#define THREE_LINES(text)                                                                          \
    FOUR_LINES(text "Tie.\n"), FOUR_LINES(text "Black wins.\n"), FOUR_LINES(text "White wins.\n")
#define TWO_LINES(text)                                                                            \
    THREE_LINES(text "Tie.\n"), THREE_LINES(text "Black wins.\n"), THREE_LINES(text "White wins.\n")
#define ONE_LINE(text)                                                                             \
    TWO_LINES(text "Tie.\n"), TWO_LINES(text "Black wins.\n"), TWO_LINES(text "White wins.\n")

/* Writes valid rows four at a time, and returns how many it wrote. */
static size_t write_verdict_lines(const scored_rows *rows, buffer *out) {
    static const _Alignas(64) four_verdicts by_base_three[] = {
        ONE_LINE("Tie.\n"), ONE_LINE("Black wins.\n"), ONE_LINE("White wins.\n")};
    const uint8_t *verdicts = rows->verdicts;
    const size_t count = rows->count / 4 * 4;
    char *at = buffer_reserve(out, count * sizeof "Black wins.");
    if (at == NULL) {
        return count;
    }
    _Pragma("GCC unroll 4") for (const uint8_t *v = verdicts; v < verdicts + count; v += 4) {
        /* The product's top byte is 27 * v[0] + 9 * v[1] + 3 * v[2] + v[3]. */
        const uint32_t digits = v[0] | v[1] << 8U | v[2] << 16U | (uint32_t)v[3] << 24U;
        const four_verdicts *lines = &by_base_three[digits * 0x1B090301U >> 24];
        memcpy(at, lines->text, sizeof lines->text);
        at += lines->length;
    }
    out->length = (size_t)(at - out->bytes);
    return count;
}

static void spell_ranks(hr_game game, rank_spellings *spellings) {
    for (size_t i = 0; i < HR_COUNT_OF(spellings->categories); i++) {
        const char *name = hr_category_name((hr_category)i);
        memcpy(spellings->categories[i], name, strlen(name));
        spellings->categories[i][strlen(name)] = hr_games[game].hi_lo ? '\t' : '\n';
    }
    for (hr_rank rank = 1; rank <= hr_rank_count(game); rank++) {
        spelled_rank *spelled = &spellings->ranks[rank];
        const size_t digits = 1U + (rank >= 10) + (rank >= 100) + (rank >= 1000);
        for (size_t i = digits, rest = rank; i-- > 0; rest /= 10) {
            spelled->number[i] = (char)('0' + rest % 10);
        }
        spelled->number[digits] = '\t';
        spelled->number_length = (uint8_t)(digits + 1);
        spelled->category = (uint8_t)hr_rank_category(game, rank);
        spelled->line_length = (uint8_t)(digits + 2 + strlen(hr_category_name(spelled->category)));
    }
    spellings->ready = true;
}

static inline char *put_rank(char *at, const rank_spellings *spellings, hr_rank rank) {
    const spelled_rank *spelled = &spellings->ranks[rank];
    const char *category = spellings->categories[spelled->category];
    char *const category_at = at + spelled->number_length;
    char *const end = at + spelled->line_length;
    memcpy(at, spelled, sizeof *spelled);
    memcpy(category_at, category, sizeof spellings->categories[0]);
    return end;
}

static inline char *put_low(char *at, const rank_spellings *spellings, hr_rank low) {
    static const spelled_rank none = {"-", 2, 0, 0};
    const spelled_rank *spelled = low == HR_NO_LOW ? &none : &spellings->ranks[low];
    memcpy(at, spelled, sizeof *spelled);
    at += spelled->number_length;
    at[-1] = '\n';
    return at;
}

static void write_rank_lines(const scored_rows *rows, buffer *out) {
    enum { ROOM_FOR_A_LINE = 32 };
    const rank_spellings *spellings = rows->spellings;
    const hr_rank *ranks = rows->ranks;
    const hr_rank *lows = rows->others;
    const size_t count = rows->count;
    char *at = buffer_reserve(out, count * ROOM_FOR_A_LINE);
    if (at == NULL) {
        return;
    }
    if (!spellings->ready) {
        spell_ranks(rows->game, rows->spellings);
    }
    if (lows != NULL) {
        for (size_t i = 0; i < count; i++) {
            at = put_low(put_rank(at, spellings, ranks[i]), spellings, lows[i]);
        }
    } else {
        _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) {
            at = put_rank(at, spellings, ranks[i]);
        }
    }
    out->length = (size_t)(at - out->bytes);
}

static void write_raw_ranks(const scored_rows *rows, buffer *out) {
    const size_t per_row = rows->others != NULL ? 2 : 1;
    const size_t count = rows->count;
    char *at = buffer_reserve(out, count * per_row * sizeof(hr_rank));
    for (size_t side = 0; at != NULL && side < per_row; side++) {
        const hr_rank *ranks = side == 0 ? rows->ranks : rows->others;
        for (size_t i = 0; i < count; i++) {
            const uint8_t little_endian[] = {(uint8_t)ranks[i], (uint8_t)(ranks[i] >> 8)};
            memcpy(at + (i * per_row + side) * sizeof(hr_rank), little_endian, sizeof(hr_rank));
        }
        out->length += count * sizeof(hr_rank);
    }
}

void write_results(const result_style *style, const scored_rows *rows, buffer *out) {
    enum { FEWEST_WORTH_SETTING_UP = 16 };
    const bool plain_text = style->format == FORMAT_TEXT && !style->explain;
    if (style->format == FORMAT_RAW && rows->hands == 2) {
        buffer_add_bytes(out, rows->verdicts, rows->count);
    } else if (style->format == FORMAT_RAW) {
        write_raw_ranks(rows, out);
    } else if (plain_text && rows->hands == 2) {
        write_records(style, rows, write_verdict_lines(rows, out), out);
    } else if (plain_text && rows->count >= FEWEST_WORTH_SETTING_UP) {
        write_rank_lines(rows, out);
    } else {
        write_records(style, rows, 0, out);
    }
}
