#include "cli/score/scoring.h"

#include "cli/os/process.h"
#include "cli/support/output.h"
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
    entry at[HR_CATEGORY_COUNT];
} entry_list;

/* The game's categories, best first. */
static entry_list list_categories(hr_game game, const uint64_t *outcomes) {
    hr_category categories[HR_CATEGORY_COUNT];
    entry_list list = {.count = hr_list_categories(game, categories)};
    for (size_t i = 0; i < list.count; i++) {
        const char *name = hr_category_name(categories[i]);
        list.at[i] = (entry){name, name, outcomes[categories[i]]};
    }
    return list;
}

static void print_text(const entry_list *list, uint64_t lines, uint64_t invalid,
                       const char *digest) {
    const bool bars = os_is_terminal(STDOUT_FILENO) && lines > 0;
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
    printf("%-16s%16" PRIu64 "\n%-16s%s\n", "invalid", invalid, "digest", digest);
}

static void put_summary(record to, const entry_list *list, bool nested, const row_totals *totals,
                        const char *digest) {
    put_number(&to, "lines", totals->scored + totals->invalid);
    if (nested) {
        open_object(&to, "categories");
    }
    for (size_t i = 0; i < list->count; i++) {
        put_number(&to, list->at[i].key, list->at[i].count);
    }
    if (nested) {
        close_object(&to);
    }
    put_number(&to, "invalid", totals->invalid);
    put_text(&to, "digest", digest);
    end_record(&to);
}

void print_summary(output_format format, const row_format *rows, const row_totals *totals,
                   uint64_t digest) {
    const uint64_t *outcomes = totals->outcomes;
    const entry_list verdicts = {3,
                                 {{"black", "Black wins", outcomes[HR_BLACK_WINS]},
                                  {"white", "White wins", outcomes[HR_WHITE_WINS]},
                                  {"tie", "tie", outcomes[HR_TIE]}}};
    const entry_list list = rows->hands == 2 ? verdicts : list_categories(rows->game, outcomes);
    char hex[17];
    (void)snprintf(hex, sizeof hex, "%016" PRIx64, digest);
    if (format == FORMAT_TEXT) {
        print_text(&list, totals->scored + totals->invalid, totals->invalid, hex);
        return;
    }
    buffer text = {0};
    if (format == FORMAT_CSV) {
        put_summary(start_csv_header(&text), &list, false, totals, hex);
    }
    put_summary(start_record(&text, format), &list, rows->hands == 1, totals, hex);
    write_buffer(&text);
}
