/* The formats that must keep up with the kernels: plain text and raw. */
#include "io/results.h"

#include <string.h>

/* Text is copied a whole slot at a time, and the next copy overwrites what was too much. */
typedef struct {
    char text[31];
    uint8_t length;
} text_slot;

static inline char *put_slot(char *at, const text_slot *slot) {
    memcpy(at, slot, sizeof *slot);
    return at + slot->length;
}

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
    for (const uint8_t *v = verdicts; v < verdicts + count; v += 4) {
        /* The product's top byte is 27 * v[0] + 9 * v[1] + 3 * v[2] + v[3]. */
        const uint32_t digits = v[0] | v[1] << 8U | v[2] << 16U | (uint32_t)v[3] << 24U;
        const four_verdicts *lines = &by_base_three[digits * 0x1B090301U >> 24];
        memcpy(at, lines->text, sizeof lines->text);
        at += lines->length;
    }
    out->length = (size_t)(at - out->bytes);
    return count;
}

/* Up to four digits, with no branch. */
static inline char *put_rank(char *at, unsigned rank) {
    static const char pairs[] =
        "00010203040506070809101112131415161718192021222324252627282930313233"
        "34353637383940414243444546474849505152535455565758596061626364656667"
        "6869707172737475767778798081828384858687888990919293949596979899";
    const size_t length = 1U + (rank >= 10) + (rank >= 100) + (rank >= 1000);
    const size_t hundreds = rank / 100;
    const size_t units = rank % 100;
    /* Each pair is copied from as far in as there are leading zeros to drop. */
    memcpy(at, pairs + 2 * hundreds + (rank < 1000), 2);
    memcpy(at + (length > 2 ? length - 2 : 0), pairs + 2 * units + (rank < 10), 2);
    return at + length;
}

static void write_rank_lines(const scored_rows *rows, buffer *out) {
    text_slot endings[HR_CATEGORY_FOUR_CARDS + 1];
    for (size_t i = 0; i < HR_COUNT_OF(endings); i++) {
        const char *name = hr_category_name((hr_category)i);
        const size_t length = strlen(name);
        endings[i] = (text_slot){"\t", (uint8_t)(length + 2)};
        memcpy(endings[i].text + 1, name, length);
        endings[i].text[length + 1] = rows->others != NULL ? '\t' : '\n';
    }
    const hr_class *classes = hr_orders[hr_games[rows->game].order].classes;
    const hr_rank *ranks = rows->ranks;
    const hr_rank *lows = rows->others;
    const size_t count = rows->count;
    char *at = buffer_reserve(out, (count + 2) * sizeof(text_slot));
    if (at == NULL) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        at = put_slot(put_rank(at, ranks[i]), &endings[classes[ranks[i]].category]);
        if (lows != NULL) {
            *at = '-';
            at = lows[i] == HR_NO_LOW ? at + 1 : put_rank(at, lows[i]);
            *at++ = '\n';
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
    enum { FEWEST_WORTH_SETTING_UP = 4 };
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
