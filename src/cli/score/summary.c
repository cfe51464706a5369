#include "cli/score/summary.h"

#include "cli/support/terminal.h"

#include <handrank/eval.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *key, *label;
    uint64_t count;
} entry;

typedef struct {
    size_t count;
    entry at[OUTCOMES];
} entry_list;

/* The game's categories, best first. */
static entry_list list_categories(hr_game game, const uint64_t *outcomes) {
    entry_list list = {0};
    for (hr_rank rank = 1; rank <= hr_rank_count(game); rank++) {
        const hr_category category = hr_rank_category(game, rank);
        if (category != hr_rank_category(game, rank - 1)) {
            const char *name = hr_category_name(category);
            list.at[list.count++] = (entry){name, name, outcomes[category]};
        }
    }
    return list;
}

static void print_text(const entry_list *list, uint64_t lines, uint64_t invalid, uint64_t digest) {
    const bool bars = isatty(STDOUT_FILENO) && lines > 0;
    uint64_t most = 1;
    for (size_t i = 0; i < list->count; i++) {
        most = list->at[i].count > most ? list->at[i].count : most;
    }
    printf("%-16s%16" PRIu64 "\n", "lines", lines);
    for (const entry *e = list->at; e < list->at + list->count; e++) {
        printf("%-16s%16" PRIu64, e->label, e->count);
        if (bars) {
            printf(" %7.3f%% ", 100.0 * (double)e->count / (double)lines);
            print_bar((double)e->count / (double)most, 36);
        }
        printf("\n");
    }
    printf("%-16s%16" PRIu64 "\n%-16s%016" PRIx64 "\n", "invalid", invalid, "digest", digest);
}

static void print_csv(const entry_list *list, uint64_t lines, uint64_t invalid, uint64_t digest) {
    printf("lines");
    for (size_t i = 0; i < list->count; i++) {
        printf(",%s", list->at[i].key);
    }
    printf(",invalid,digest\n%" PRIu64, lines);
    for (size_t i = 0; i < list->count; i++) {
        printf(",%" PRIu64, list->at[i].count);
    }
    printf(",%" PRIu64 ",%016" PRIx64 "\n", invalid, digest);
}

static void print_json(const entry_list *list, bool nested, uint64_t lines, uint64_t invalid,
                       uint64_t digest) {
    printf("{\"lines\":%" PRIu64 ",%s", lines, nested ? "\"categories\":{" : "");
    for (size_t i = 0; i < list->count; i++) {
        printf("%s\"%s\":%" PRIu64, i > 0 ? "," : "", list->at[i].key, list->at[i].count);
    }
    printf("%s,\"invalid\":%" PRIu64 ",\"digest\":\"%016" PRIx64 "\"}\n", nested ? "}" : "",
           invalid, digest);
}

void print_summary(output_format format, const row_format *rows, const score_totals *totals,
                   uint64_t digest) {
    const uint64_t *outcomes = totals->outcomes;
    const entry_list verdicts = {3,
                                 {{"black", "Black wins", outcomes[HR_BLACK_WINS]},
                                  {"white", "White wins", outcomes[HR_WHITE_WINS]},
                                  {"tie", "tie", outcomes[HR_TIE]}}};
    const entry_list list = rows->hands == 2 ? verdicts : list_categories(rows->game, outcomes);
    const uint64_t lines = totals->scored + totals->invalid;
    if (format == FORMAT_JSONL) {
        print_json(&list, rows->hands == 1, lines, totals->invalid, digest);
    } else if (format == FORMAT_CSV) {
        print_csv(&list, lines, totals->invalid, digest);
    } else {
        print_text(&list, lines, totals->invalid, digest);
    }
}
