/* Results as text for people, or as CSV or JSON. Only the first shows the players' ranges. */
#include "cli/equity/equity.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "lib/core/cards.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, SHOWN_CHARACTERS = 24 };

static bool is_hi_lo(const equity_request *request) {
    return hr_rules_of(request->game)->hi_lo;
}

static const char *method_name(const hr_equity_result *result) {
    return result->method == HR_METHOD_EXACT ? "exact" : "sampled";
}

typedef struct {
    char text[SHOWN_CHARACTERS * 10];
    int width;
} label;

static label label_of(const char *player) {
    label shown;
    hr_text text = hr_text_in(shown.text, sizeof shown.text);
    hr_text_add_escaped(&text, player, strlen(player), SHOWN_CHARACTERS);
    shown.width = (int)hr_count_characters(shown.text, strlen(shown.text));
    return shown;
}

static void print_percent(double fraction) {
    printf(" %8.3f%%", 100 * fraction);
}

static void print_player(const equity_request *request, const hr_equity_result *result, size_t seat,
                         int width) {
    const hr_player_equity *player = &result->players[seat];
    const label name = label_of(request->arguments[seat]);
    printf("%2zu  %s%*s ", seat + 1, name.text, width - name.width + 1, "");
    print_bar(player->equity, BAR_WIDTH);
    print_percent(player->equity);
    if (result->method == HR_METHOD_SAMPLED) {
        printf(" %7.4f%%", 100 * player->standard_error);
    }
    if (is_hi_lo(request)) {
        print_percent(player->high_equity);
        print_percent(player->low_equity);
    }
    print_percent((double)player->wins / (double)result->deals);
    print_percent((double)player->ties / (double)result->deals);
    printf("\n");
}

static bool has_weights(const equity_request *request) {
    for (size_t seat = 0; seat < request->player_count; seat++) {
        if (strpbrk(request->players[seat], ":@[") != NULL) {
            return true;
        }
    }
    return false;
}

static void print_categories(const equity_request *request) {
    hr_category list[HR_CATEGORY_COUNT];
    printf("\n%s%-16s", colour(STDOUT_FILENO, BOLD), "Category");
    print_player_titles(request->player_count);
    for (size_t i = 0, count = hr_list_categories(request->game, list); i < count; i++) {
        printf("%-16s", hr_category_name(list[i]));
        for (size_t seat = 0; seat < request->player_count; seat++) {
            print_percent(request->categories->of[seat][list[i]]);
        }
        printf("\n");
    }
}

static void put_categories(record *to, const equity_request *request, size_t seat, int digits) {
    hr_category list[HR_CATEGORY_COUNT];
    open_object(to, "categories");
    for (size_t i = 0, count = hr_list_categories(request->game, list); i < count; i++) {
        put_real(to, hr_category_name(list[i]), request->categories->of[seat][list[i]], digits);
    }
    close_object(to);
}

void print_player_titles(size_t players) {
    for (size_t seat = 1; seat <= players; seat++) {
        printf("%sPlayer %zu", seat < 10 ? "  " : " ", seat);
    }
    printf("%s\n", colour(STDOUT_FILENO, PLAIN));
}

void print_equity_text(const equity_request *request, const hr_equity_result *result) {
    int width = (int)strlen("Player");
    for (size_t seat = 0; seat < request->player_count; seat++) {
        const int own = label_of(request->arguments[seat]).width;
        width = own > width ? own : width;
    }
    const bool sampled = result->method == HR_METHOD_SAMPLED;
    printf("%s    %-*s%10s%s%s%s\n", colour(STDOUT_FILENO, BOLD), width + 2 + BAR_WIDTH, "Player",
           "Equity", sampled ? "    Error" : "",
           is_hi_lo(request) ? "      High       Low    Scoops    Splits" : "      Wins      Ties",
           colour(STDOUT_FILENO, PLAIN));
    for (size_t seat = 0; seat < request->player_count; seat++) {
        print_player(request, result, seat, width);
    }
    printf("%s, %" PRIu64 " deal%s", method_name(result), result->deals,
           result->deals == 1 ? "" : "s");
    if (sampled) {
        printf(", seed %" PRIu64, request->options.seed);
    } else if (has_weights(request)) {
        printf("; only the equity%s heeds weights",
               request->categories != NULL ? ", like the categories," : "");
    }
    printf("\n");
    if (request->categories != NULL) {
        print_categories(request);
    }
}

static void put_player(record *to, const equity_request *request, const hr_equity_result *result,
                       size_t seat) {
    const hr_player_equity *player = &result->players[seat];
    const bool is_csv = to->format == FORMAT_CSV;
    const int digits = is_csv ? 12 : 15;
    open_object(to, NULL);
    if (is_csv) {
        put_number(to, "player", seat + 1);
    }
    put_real(to, "equity", player->equity, digits);
    put_number(to, "wins", player->wins);
    put_number(to, "ties", player->ties);
    if (is_csv || result->method == HR_METHOD_SAMPLED) {
        put_real(to, "stderr", player->standard_error, is_csv ? 6 : 12);
    }
    if (is_hi_lo(request)) {
        put_real(to, "high_equity", player->high_equity, digits);
        put_real(to, "low_equity", player->low_equity, digits);
        put_number(to, "scoops", player->wins);
        put_number(to, "high_wins", player->high_wins);
        put_number(to, "high_ties", player->high_ties);
        put_number(to, "low_wins", player->low_wins);
        put_number(to, "low_ties", player->low_ties);
    }
    if (request->categories != NULL) {
        put_categories(to, request, seat, digits);
    }
    close_object(to);
}

/* A JSON record holds all the players, and a CSV record only this seat. `card` is NULL but for
 * outs. */
static void print_result(record to, const equity_request *request, const char *card,
                         const hr_equity_result *result, size_t seat) {
    const bool is_csv = to.format == FORMAT_CSV;
    if (card != NULL) {
        put_text(&to, "card", card);
    }
    put_text(&to, "method", method_name(result));
    put_number(&to, "deals", result->deals);
    if (!is_csv && result->method == HR_METHOD_SAMPLED) {
        put_number(&to, "seed", request->options.seed);
    }
    open_list(&to, "players");
    for (const size_t end = is_csv ? seat + 1 : request->player_count; seat < end; seat++) {
        put_player(&to, request, result, seat);
    }
    close_list(&to);
    print_record(&to);
}

static void print_records(const equity_request *request, const char *card,
                          const hr_equity_result *result) {
    const size_t count = request->format == FORMAT_CSV ? request->player_count : 1;
    for (size_t seat = 0; seat < count; seat++) {
        print_result(start_record(&(buffer){0}, request->format), request, card, result, seat);
    }
}

void print_equity_records(const equity_request *request, const hr_equity_result *result,
                          const hr_outs *outs) {
    if (request->format == FORMAT_CSV) {
        print_result(start_csv_header(&(buffer){0}), request, outs != NULL ? "" : NULL, result, 0);
    }
    if (outs == NULL) {
        print_records(request, NULL, result);
        return;
    }
    for (hr_card card = HR_DECK; card-- > 0;) {
        if (outs->after[card].deals > 0) {
            print_records(request, hr_name_card(card).text, &outs->after[card]);
        }
    }
}
