#include "cli/commands.h"
#include "cli/equity/range_input.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"

#include <stdio.h>
#include <unistd.h>

static const flag range_format_flag = {"--format", "text|csv|jsonl", "default: text"};

enum { LINE_WIDTH = 78 };

static double total_weight(const hr_range *range) {
    double total = 0;
    for (size_t i = 0; i < range->count; i++) {
        total += range->at[i].weight;
    }
    return total;
}

/* For each starting hand, its combinations at full weight, and those at any. */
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
static bool print_grid(const hr_range *range, const hr_range *possible, hr_game game) {
    const cell_counts held = count_cells(range);
    const cell_counts most = count_cells(possible);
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
static void print_combos(const hr_range *range) {
    size_t used = 0;
    for (const hr_holding *combo = range->at; combo < range->at + range->count; combo++) {
        char term[32];
        hr_text text = hr_text_in(term, sizeof term);
        hr_text_add(&text, name_holding(combo->cards).text);
        if (combo->weight != 1) {
            hr_text_format(&text, ":%.15f", combo->weight);
            while (term[text.length - 1] == '0') {
                term[--text.length] = '\0';
            }
            text.length -= term[text.length - 1] == '.';
        }
        const bool starts_line = used == 0 || used + 1 + text.length > LINE_WIDTH;
        printf("%s%.*s", starts_line ? "\n" : " ", (int)text.length, term);
        used = starts_line ? text.length : used + 1 + text.length;
    }
    printf("%s", used > 0 ? "\n" : "");
}

static void print_text(const hr_range *range, hr_game game, uint64_t out) {
    hr_range possible;
    read_range_operand(0, "random", game, &possible);
    hr_remove_blocked(&possible, out);
    const bool any_in_part = print_grid(range, &possible, game);
    print_combos(range);
    const double weight = total_weight(range);
    printf("\n%zu combination%s", range->count, range->count == 1 ? "" : "s");
    if (weight != (double)range->count) {
        printf(" with a weight of %g", weight);
    }
    printf(", %.1f%% of %zu\n%s", possible.count > 0 ? 100 * weight / (double)possible.count : 0,
           possible.count,
           any_in_part ? "* only some of the hand's combinations, or at a lower weight\n" : "");
    hr_free_range(&possible);
}

static void put_combo(record *to, const hr_holding *combo) {
    open_object(to, NULL);
    put_text(to, "cards", name_holding(combo->cards).text);
    put_text(to, "hand", hr_starting_hand_name(hr_starting_hand(combo->cards)));
    put_real(to, "weight", combo->weight, 15);
    close_object(to);
}

static void print_csv(const hr_range *range) {
    buffer out = {0};
    record to = start_csv_header(&out);
    put_combo(&to, &(hr_holding){.cards = 3});
    for (size_t i = 0; i < range->count; i++) {
        end_record(&to);
        to = start_record(&out, FORMAT_CSV);
        put_combo(&to, &range->at[i]);
    }
    print_record(&to);
}

static void print_json(const hr_range *range) {
    record to = start_record(&(buffer){0}, FORMAT_JSONL);
    put_number(&to, "combos", range->count);
    put_real(&to, "weight", total_weight(range), 12);
    open_list(&to, "holdings");
    for (size_t i = 0; i < range->count; i++) {
        put_combo(&to, &range->at[i]);
    }
    close_list(&to);
    print_record(&to);
}

static int run(const arguments *args) {
    const output_format format = (output_format)flag_choice(args, &range_format_flag);
    const hr_game game = chosen_game(args, HR_GAME_HOLDEM);
    hr_error error;
    if (hr_check_range_game(game, &error) != HR_OK) {
        fail_usage("%s", error.message);
    }
    if (args->operand_count != 1) {
        fail_usage("range takes one range, as in 'QQ+,AKs'; quote it if it has spaces");
    }
    const cards_out out = read_cards_out(args, game);
    hr_range range;
    read_range_operand(0, args->operands[0], game, &range);
    hr_remove_blocked(&range, out.all);
    note_unused_format(args, &range_format_flag);
    open_output(flag_text(args, &output_flag), NULL, 0);
    if (format == FORMAT_TEXT) {
        print_text(&range, game, out.all);
    } else if (format == FORMAT_CSV) {
        print_csv(&range);
    } else {
        print_json(&range);
    }
    hr_free_range(&range);
    return STATUS_DONE;
}

const command range_command = {
    .name = "range",
    .summary = "show the combinations of a range",
    .operands = "RANGE",
    .about = "Shows a range of hold'em or short deck as a grid, and lists its combinations.\n"
             "Terms are set apart by commas or spaces: AsKs, AK, AKs, AKo, QQ+, A2s+, 99-22,\n"
             "A5s-A2s, T9s-76s, random. A plus raises the lower card up to the higher. A weight\n"
             "follows a colon, as in AA:0.5. Where terms overlap, the last sets the weight, so\n"
             "':0' takes hands out.",
    .examples = "  handrank range 'TT+,AJs+,KQs,AQo+'\n"
                "  handrank range 'random,72o:0' --board AsKd7h",
    .flags = {&game_flag, &partial_board_flag, &dead_flag, &range_format_flag, &output_flag},
    .run = run,
};
