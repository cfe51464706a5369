/* --holdings: each holding of each range, with its own equity. */
#include "cli/equity/equity.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "lib/core/cards.h"
#include "lib/core/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_WRITE = 1 << 16, CACHE_BITS = 8 };

/* Omaha can have millions of lines, but then few different numbers, and printf is slow. */
typedef struct {
    const char *format;
    double number;
    char text[32];
} cache_entry;

__attribute__((format(printf, 1, 0))) static const char *format_cached(const char *format,
                                                                       double number) {
    static cache_entry cache[1 << CACHE_BITS];
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    cache_entry *slot = &cache[hr_mix(bits + (uintptr_t)format) >> (64 - CACHE_BITS)];
    if (slot->format != format || slot->number != number) {
        *slot = (cache_entry){.format = format, .number = number};
        snprintf(slot->text, sizeof slot->text, format, number);
    }
    return slot->text;
}

static void add_holding(record to, const hr_holding_answer *answer, int width) {
    const hr_holding_name name = hr_name_holding(answer->held.cards);
    if (to.format == FORMAT_TEXT) {
        buffer_format(to.out, "%6u  %-*s", answer->seat + 1, width, name.text);
        buffer_add(to.out, format_cached(" %8g", answer->held.weight));
        buffer_add(to.out, isnan(answer->equity) ? "         -"
                                                 : format_cached(" %8.3f%%", 100 * answer->equity));
        buffer_add(to.out, format_cached(" %9.4f%%\n", 100 * answer->frequency));
        return;
    }
    put_number(&to, "player", answer->seat + 1);
    put_text(&to, "cards", name.text);
    put_digits(&to, "weight", format_cached("%.15g", answer->held.weight));
    put_digits(&to, "equity",
               isnan(answer->equity) ? NULL : format_cached("%.12g", answer->equity));
    put_digits(&to, "frequency", format_cached("%.12g", answer->frequency));
    end_record(&to);
}

int print_holdings(const equity_request *request) {
    hr_holding_answers answers;
    hr_error error;
    if (hr_answer_by_holding(request->kernel, request->game, request->players,
                             request->player_count, &request->options, &answers, &error) != HR_OK) {
        return report_equity_error(request, &error);
    }
    clear_progress();
    if (answers.method != HR_METHOD_EXACT) {
        report("note: these equities are estimates; each uses only the sampled deals in which the "
               "player had those cards");
    }
    const int width = 2 * (int)hr_count_cards(answers.at[0].held.cards) + 1;
    buffer out = {0};
    if (request->format == FORMAT_TEXT) {
        printf("Player  %-*s   Weight    Equity  Frequency\n", width, "Cards");
    } else if (request->format == FORMAT_CSV) {
        add_holding(start_csv_header(&out), answers.at, width);
    }
    for (size_t i = 0; i < answers.count; i++) {
        add_holding(start_record(&out, request->format), &answers.at[i], width);
        if (out.length >= BYTES_PER_WRITE) {
            write_buffer(&out);
        }
    }
    write_buffer(&out);
    free(answers.at);
    return STATUS_DONE;
}
