/* --holdings: each holding of each range, with its own equity. */
#include "cli/equity/equity.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "lib/core/cards.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void print_holding(record to, const hr_holding_answer *answer, int width) {
    const hr_holding_name name = hr_name_holding(answer->held.cards);
    if (to.format == FORMAT_TEXT) {
        printf("%6u  %-*s %8g", answer->seat + 1, width, name.text, answer->held.weight);
        if (isnan(answer->equity)) {
            printf("%10s", "-");
        } else {
            printf(" %8.3f%%", 100 * answer->equity);
        }
        printf(" %9.4f%%\n", 100 * answer->frequency);
        return;
    }
    put_number(&to, "player", answer->seat + 1);
    put_text(&to, "cards", name.text);
    put_real(&to, "weight", answer->held.weight, 15);
    put_real(&to, "equity", answer->equity, 12);
    put_real(&to, "frequency", answer->frequency, 12);
    print_record(&to);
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
        report("note: these equities are sampled, each from the deals that had its holding");
    }
    const int width = 2 * (int)hr_count_cards(answers.at[0].held.cards) + 1;
    buffer out = {0};
    if (request->format == FORMAT_TEXT) {
        printf("Player  %-*s   Weight    Equity  Frequency\n", width, "Cards");
    } else if (request->format == FORMAT_CSV) {
        print_holding(start_csv_header(&out), answers.at, width);
    }
    for (size_t i = 0; i < answers.count; i++) {
        print_holding(start_record(&out, request->format), &answers.at[i], width);
    }
    free(answers.at);
    return STATUS_DONE;
}
