/* The formats that must keep up with the kernels: plain text and raw. */
#include "io/results.h"

#include <string.h>

/* Text is copied a whole slot at a time, and the next copy overwrites what was too much. */
typedef struct {
    char text[31];
    uint8_t length;
} text_slot;

#define SLOT(literal)                                                                              \
    { literal, sizeof(literal) - 1 }

static inline char *put_slot(char *at, const text_slot *slot) {
    memcpy(at, slot, sizeof *slot);
    return at + slot->length;
}

#define EACH_VERDICT_THEN(second)                                                                  \
    SLOT("Tie.\n" second), SLOT("Black wins.\n" second), SLOT("White wins.\n" second),             \
        SLOT("Invalid.\n" second)

static void write_verdict_lines(const scored_rows *rows, buffer *out) {
    static const text_slot singles[] = {EACH_VERDICT_THEN("")};
    _Alignas(text_slot) static const text_slot pairs[] = {
        EACH_VERDICT_THEN("Tie.\n"), EACH_VERDICT_THEN("Black wins.\n"),
        EACH_VERDICT_THEN("White wins.\n"), EACH_VERDICT_THEN("Invalid.\n")};
    const uint8_t *verdicts = rows->verdicts;
    const size_t count = rows->count;
    char *at = buffer_reserve(out, count * sizeof "Black wins." + sizeof(text_slot));
    if (at == NULL) {
        return;
    }
    for (size_t i = 0; i + 1 < count; i += 2) {
        at = put_slot(at, &pairs[verdicts[i] % 4 + verdicts[i + 1] % 4 * 4]);
    }
    if (count % 2 != 0) {
        at = put_slot(at, &singles[verdicts[count - 1] % 4]);
    }
    out->length = (size_t)(at - out->bytes);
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
        write_verdict_lines(rows, out);
    } else if (plain_text && rows->count >= FEWEST_WORTH_SETTING_UP) {
        write_rank_lines(rows, out);
    } else {
        write_records(style, rows, out);
    }
}
