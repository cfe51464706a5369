/* One result as a table for people, or as CSV or JSON. Only the table shows the players' text. */
#include "cli/equity/equity.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"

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
    const label name = label_of(request->players[seat]);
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
        if (strchr(request->players[seat], ':') != NULL) {
            return true;
        }
    }
    return false;
}

void print_equity_table(const equity_request *request, const hr_equity_result *result) {
    int width = (int)strlen("Player");
    for (size_t seat = 0; seat < request->player_count; seat++) {
        const int own = label_of(request->players[seat]).width;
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
        printf("; only the equity heeds weights");
    }
    printf("\n");
}

void print_equity_csv_header(const equity_request *request, bool with_card) {
    if (request->format == EQUITY_CSV) {
        printf("%smethod,deals,player,equity,wins,ties,stderr%s\n", with_card ? "card," : "",
               is_hi_lo(request)
                   ? ",high_equity,low_equity,scoops,high_wins,high_ties,low_wins,low_ties"
                   : "");
    }
}

static void print_csv_row(const equity_request *request, const hr_player_equity *player) {
    printf(",%.12g,%" PRIu64 ",%" PRIu64 ",%.6g", player->equity, player->wins, player->ties,
           player->standard_error);
    if (is_hi_lo(request)) {
        printf(",%.12g,%.12g,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64,
               player->high_equity, player->low_equity, player->wins, player->high_wins,
               player->high_ties, player->low_wins, player->low_ties);
    }
    printf("\n");
}

static void print_json_player(const equity_request *request, const hr_player_equity *player,
                              bool sampled) {
    printf("{\"equity\":%.15g,\"wins\":%" PRIu64 ",\"ties\":%" PRIu64, player->equity, player->wins,
           player->ties);
    if (sampled) {
        printf(",\"stderr\":%.12g", player->standard_error);
    }
    if (is_hi_lo(request)) {
        printf(",\"high_equity\":%.15g,\"low_equity\":%.15g,\"scoops\":%" PRIu64
               ",\"high_wins\":%" PRIu64 ",\"high_ties\":%" PRIu64 ",\"low_wins\":%" PRIu64
               ",\"low_ties\":%" PRIu64,
               player->high_equity, player->low_equity, player->wins, player->high_wins,
               player->high_ties, player->low_wins, player->low_ties);
    }
    printf("}");
}

static void print_json(const equity_request *request, const char *card,
                       const hr_equity_result *result) {
    const bool sampled = result->method == HR_METHOD_SAMPLED;
    printf("{");
    if (card != NULL) {
        printf("\"card\":\"%s\",", card);
    }
    printf("\"method\":\"%s\",\"deals\":%" PRIu64, method_name(result), result->deals);
    if (sampled) {
        printf(",\"seed\":%" PRIu64, request->options.seed);
    }
    for (size_t seat = 0; seat < request->player_count; seat++) {
        printf("%s", seat == 0 ? ",\"players\":[" : ",");
        print_json_player(request, &result->players[seat], sampled);
    }
    printf("]}\n");
}

void print_equity_record(const equity_request *request, const char *card,
                         const hr_equity_result *result) {
    if (request->format == EQUITY_JSONL) {
        print_json(request, card, result);
        return;
    }
    for (size_t seat = 0; seat < request->player_count; seat++) {
        printf("%s%s%s,%" PRIu64 ",%zu", card != NULL ? card : "", card != NULL ? "," : "",
               method_name(result), result->deals, seat + 1);
        print_csv_row(request, &result->players[seat]);
    }
}
