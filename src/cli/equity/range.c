#include "cli/commands.h"
#include "cli/equity/range_input.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "lib/core/cards.h"
#include "lib/labels/range_labels.h"

#include <stdio.h>
#include <unistd.h>

static const flag range_format_flag = {"--format", "text|csv|jsonl", "default: text"};

enum { LINE_WIDTH = 78, BAR_WIDTH = 24 };

/* For each starting hand, how many combinations have full weight, and how many have any. */
typedef struct {
    unsigned full[HR_STARTING_HANDS], any[HR_STARTING_HANDS];
} cell_counts;

static cell_counts count_cells(const hr_range *range) {
    cell_counts counts = {{0}, {0}};
    for (const hr_holding *combo = range->at; combo < range->at + range->count; combo++) {
        counts.full[hr_starting_hand(combo->cards)] += combo->weight == 1;
        counts.any[hr_starting_hand(combo->cards)]++;
    }
    return counts;
}

/* Returns whether some hand is in the range only in part. */
static bool print_grid(const hr_range *range, hr_game game, uint64_t out) {
    hr_range any;
    read_range_operand("random", game, &any);
    hr_remove_blocked(&any, out);
    const cell_counts held = count_cells(range);
    const cell_counts most = count_cells(&any);
    hr_free_range(&any);
    const unsigned faces = grid_side(game);
    bool any_in_part = false;
    for (unsigned row = 0; row < faces; row++) {
        for (unsigned column = 0; column < faces; column++) {
            const unsigned cell = row * HR_FACES + column;
            const bool absent = held.any[cell] == 0;
            const bool in_part = !absent && held.full[cell] < most.any[cell];
            const style look = in_part ? CYAN : GREEN;
            printf("%s", colour(STDOUT_FILENO, absent ? DIM : look));
            const int width =
                printf("%s%s", absent ? " ." : hr_starting_hand_name(cell), in_part ? "*" : "");
            printf("%s%*s", colour(STDOUT_FILENO, PLAIN), column + 1 < faces ? 5 - width : 0, "");
            any_in_part |= in_part;
        }
        printf("\n");
    }
    return any_in_part;
}

/* In the syntax of a range, so that it can be read back. */
static void print_combos(const hr_range *range, bool after_grid) {
    size_t used = 0;
    for (const hr_holding *combo = range->at; combo < range->at + range->count; combo++) {
        char term[48];
        hr_text text = hr_text_in(term, sizeof term);
        hr_text_add(&text, hr_name_holding(combo->cards).text);
        if (combo->weight != 1) {
            hr_text_format(&text, ":%.15f", combo->weight);
            while (term[text.length - 1] == '0') {
                term[--text.length] = '\0';
            }
            text.length -= term[text.length - 1] == '.';
        }
        const bool starts_line = used == 0 || used + 1 + text.length > LINE_WIDTH;
        printf("%s%.*s",
               !starts_line             ? " "
               : used > 0 || after_grid ? "\n"
                                        : "",
               (int)text.length, term);
        used = starts_line ? text.length : used + 1 + text.length;
    }
    printf("%s", used > 0 ? "\n" : "");
}

static const char *name_made(unsigned label) {
    return hr_made_name((hr_made_label)label);
}

static const char *name_draw(unsigned label) {
    return hr_draw_name((hr_draw_label)label);
}

/* A bar for each label that some holding has. */
static void print_bars(const char *title, const char *(*name_of)(unsigned), const double *weights,
                       double total) {
    printf("\n%s%-*s%9s%8s%s\n", colour(STDOUT_FILENO, BOLD), 23 + BAR_WIDTH, title, "Combos",
           "Share", colour(STDOUT_FILENO, PLAIN));
    for (unsigned label = 1; name_of(label) != NULL; label++) {
        if (weights[label] > 0) {
            printf("%-23s", name_of(label));
            print_bar(weights[label] / total, BAR_WIDTH);
            printf(" %8g %6.1f%%\n", weights[label], 100 * weights[label] / total);
        }
    }
}

/* Here and below, `labels` is NULL if there are none to show. */
static void print_text(const hr_range *range, hr_game game, uint64_t out,
                       const hr_range_labels *labels) {
    const hr_rules *rules = hr_rules_of(game);
    const bool any_in_part = rules->takes_ranges && print_grid(range, game, out);
    const unsigned size =
        range->count > 0 ? hr_count_cards(range->at[0].cards) : rules->with_board.least;
    const size_t possible = hr_choose(HR_DECK - hr_lowest_card(rules) - hr_count_cards(out), size);
    print_combos(range, rules->takes_ranges);
    const double weight = hr_total_weight(range);
    if (labels != NULL && range->count > 0) {
        print_bars("Made", name_made, labels->by_made, weight);
        print_bars("Draw", name_draw, labels->by_draw, weight);
    }
    printf("\n%zu combination%s", range->count, range->count == 1 ? "" : "s");
    if (weight != (double)range->count) {
        printf(" with a weight of %g", weight);
    }
    printf(", %.1f%% of %zu\n%s", possible > 0 ? 100 * weight / (double)possible : 0, possible,
           any_in_part ? "* only some of the hand's combinations, or at a lower weight\n" : "");
}

static void put_combo(record *to, const hr_holding *combo, const hr_range_labels *labels,
                      size_t index) {
    open_object(to, NULL);
    put_text(to, "cards", hr_name_holding(combo->cards).text);
    if (hr_count_cards(combo->cards) == 2) {
        put_text(to, "hand", hr_starting_hand_name(hr_starting_hand(combo->cards)));
    }
    put_real(to, "weight", combo->weight, 15);
    if (labels != NULL) {
        put_text(to, "made", name_made(labels->made[index]));
        put_text(to, "draw", name_draw(labels->draws[index]));
    }
    close_object(to);
}

/* Without labels, since a program may rely on the number of columns. */
static void print_csv(const hr_range *range, hr_game game) {
    buffer out = {0};
    record to = start_csv_header(&out);
    put_combo(&to, &(hr_holding){.cards = (1U << hr_rules_of(game)->with_board.least) - 1}, NULL,
              0);
    for (size_t i = 0; i < range->count; i++) {
        end_record(&to);
        to = start_record(&out, FORMAT_CSV);
        put_combo(&to, &range->at[i], NULL, i);
    }
    print_record(&to);
}

static void put_weights(record *to, const char *name, const char *(*name_of)(unsigned),
                        const double *weights) {
    open_object(to, name);
    for (unsigned label = 1; name_of(label) != NULL; label++) {
        put_real(to, name_of(label), weights[label], 12);
    }
    close_object(to);
}

static void print_json(const hr_range *range, const hr_range_labels *labels) {
    record to = start_record(&(buffer){0}, FORMAT_JSONL);
    put_number(&to, "combos", range->count);
    put_real(&to, "weight", hr_total_weight(range), 12);
    if (labels != NULL) {
        put_weights(&to, "made", name_made, labels->by_made);
        put_weights(&to, "draw", name_draw, labels->by_draw);
    }
    open_list(&to, "holdings");
    for (size_t i = 0; i < range->count; i++) {
        put_combo(&to, &range->at[i], labels, i);
    }
    close_list(&to);
    print_record(&to);
}

static int run(const arguments *args) {
    const output_format format = (output_format)flag_choice(args, &range_format_flag);
    const hr_game game = chosen_game(args, HR_GAME_HOLDEM);
    if (!hr_has_ranges(hr_rules_of(game))) {
        fail_usage("%s has no ranges; they work only in holdem, short deck and Omaha",
                   hr_game_name(game));
    }
    if (args->operand_count != 1) {
        fail_usage("range takes one range, as in 'QQ+,AKs'; quote it if it has spaces");
    }
    const cards_out out = read_cards_out(args, game);
    static hr_range_labels found;
    const hr_range_labels *labels =
        hr_has_hole_pairs(hr_rules_of(game)) && out.board_count >= HR_MIN_BOARD ? &found : NULL;
    hr_range range;
    read_range_operand(args->operands[0], game, &range);
    hr_remove_blocked(&range, out.all);
    if (labels != NULL) {
        hr_label_range(game, &range, out.board, out.board_count, &found);
    }
    note_unused_format(args, &range_format_flag, "text");
    open_output_after_ranges(flag_text(args, &output_flag), NULL, 0);
    if (format == FORMAT_TEXT) {
        print_text(&range, game, out.all, labels);
    } else if (format == FORMAT_CSV) {
        print_csv(&range, game);
    } else {
        print_json(&range, labels);
    }
    hr_free_range(&range);
    return STATUS_DONE;
}

const command range_command = {
    .name = "range",
    .summary = "show the combinations of a range",
    .operands = "RANGE",
    .about =
        "Lists the combinations of hole cards in a range. In hold'em (the default) and short\n"
        "deck it also shows a grid of starting hands and, with a --board of three or more\n"
        "cards, counts the combinations by made hand (such as top pair) and by draw.\n"
        "\n"
        "A RANGE is terms separated by commas, spaces or line breaks, or @FILE to read them\n"
        "from a file. In hold'em and short deck, the terms are:\n"
        "\n"
        "  AsKs              one combination\n"
        "  AK, AKs, AKo      any ace-king; suited only; offsuit only\n"
        "  QQ+               QQ, KK and AA\n"
        "  ATs+              ATs, AJs, AQs and AKs: '+' raises only the lower card\n"
        "  99-22, T9s-76s    both ends and the hands between them; also as in A5s-A2s\n"
        "  Kxs               a king with any lower card of its suit\n"
        "  15%, 5%-15%       the best 15% of hands; the same without the best 5% (hold'em)\n"
        "  random            any hand\n"
        "\n"
        "In Omaha, they are:\n"
        "\n"
        "  AsKsQdJd          one combination\n"
        "  AAxx, AA, AsKsxx  any hand with these cards; x is any card\n"
        "  JT98ds            double-suited; ss is single-suited, and r is rainbow\n"
        "  (AK)(QJ)          A and K share one suit, and Q and J another\n"
        "\n"
        "A weight makes hands less likely. If several terms include a hand, the last one sets\n"
        "its weight, so 'random,72o:0' is every hand except 7-2 offsuit.\n"
        "\n"
        "  AA:0.5            AA at half weight; also written AA:50% or AA@50\n"
        "  [50]AA,KK[/50]    half weight for the terms between the tags\n"
        "  50:AA,KK          half weight for all later terms, up to the next such prefix",
    .examples = "  handrank range 'TT+,AJs+,KQs,AQo+'\n"
                "  handrank range 'random,72o:0' --board AsKd7h\n"
                "  handrank range @button.txt --board Ks7c2d --format jsonl\n"
                "  handrank range --game omaha 'AAKKds,JT98r:0.5'",
    .flags = {&game_flag, &partial_board_flag, &dead_flag, &range_format_flag, &output_flag},
    .run = run,
};
