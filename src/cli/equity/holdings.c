/* --holdings: each holding of each range, with its own equity. */
#include "cli/equity/equity.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    double equities[HR_MAX_EQUITY_PLAYERS * HR_MAX_COMBOS];
    double frequencies[HR_MAX_EQUITY_PLAYERS * HR_MAX_COMBOS];
    hr_method method;
} answers;

static void print_holding(record to, const answers *all, size_t seat, hr_holding held) {
    const size_t index = seat * HR_MAX_COMBOS + hr_two_card_index(held.cards);
    const double equity = all->equities[index];
    if (to.format == FORMAT_TEXT) {
        printf("%6zu  %-5s %8g", seat + 1, name_holding(held.cards).text, held.weight);
        if (isnan(equity)) {
            printf("%10s", "-");
        } else {
            printf(" %8.3f%%", 100 * equity);
        }
        printf(" %9.4f%%\n", 100 * all->frequencies[index]);
        return;
    }
    put_number(&to, "player", seat + 1);
    put_text(&to, "cards", name_holding(held.cards).text);
    put_real(&to, "weight", held.weight, 15);
    put_real(&to, "equity", equity, 12);
    put_real(&to, "frequency", all->frequencies[index], 12);
    print_record(&to);
}

int print_holdings(const equity_request *request) {
    static answers all;
    hr_error error;
    if (hr_holding_equities_with(request->kernel, request->game, request->players,
                                 request->player_count, &request->options, all.equities,
                                 all.frequencies, &all.method, &error) != HR_OK) {
        return report_equity_error(request, &error);
    }
    clear_progress();
    const bool is_exact = all.method == HR_METHOD_EXACT;
    if (!is_exact) {
        report("note: these equities are sampled, each from the deals that had its holding");
    }
    buffer out = {0};
    if (request->format == FORMAT_TEXT) {
        printf("Player  Cards   Weight    Equity  Frequency\n");
    } else if (request->format == FORMAT_CSV) {
        print_holding(start_csv_header(&out), &all, 0, (hr_holding){.cards = 3});
    }
    for (size_t seat = 0; seat < request->player_count; seat++) {
        const char *text = request->players[seat];
        hr_range range;
        if (hr_read_range(hr_rules_of(request->game), text, strlen(text), NULL, NULL, &range,
                          &error) != HR_OK) {
            return report_equity_error(request, &error);
        }
        hr_remove_blocked(&range, request->out.all);
        for (const hr_holding *held = range.at; held < range.at + range.count; held++) {
            if (!is_exact ||
                !isnan(all.equities[seat * HR_MAX_COMBOS + hr_two_card_index(held->cards)])) {
                print_holding(start_record(&out, request->format), &all, seat, *held);
            }
        }
        hr_free_range(&range);
    }
    return STATUS_DONE;
}
