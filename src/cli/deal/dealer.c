#include "cli/deal/dealer.h"

#include "check/cases/questions.h"
#include "cli/support/output.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "lib/core/combinations.h"
#include "rows/read/npy.h"
#include "rows/run/pipeline.h"

#include <handrank/cards.h>

enum { CHUNK_ROWS = 8192 }; /* rows for each write */

typedef struct {
    const deal_order *order;
    uint64_t total, taken;
    hr_card next_hand[HR_DECK];
} dealer;

typedef struct {
    uint64_t first;
    size_t rows;
    hr_card cards[CHUNK_ROWS * HR_MAX_PAIR_CARDS];
    char text[CHUNK_ROWS * HR_MAX_PAIR_CARDS * 3];
} chunk;

static take_result take_chunk(void *context, void *slot, bool may_wait) {
    (void)may_wait;
    dealer *from = context;
    chunk *next = slot;
    const deal_order *order = from->order;
    const uint64_t end = from->taken < order->given_rows ? order->given_rows : from->total;
    next->first = from->taken;
    next->rows = end - from->taken < CHUNK_ROWS ? (size_t)(end - from->taken) : CHUNK_ROWS;
    from->taken += next->rows;
    /* Each hand follows from the one before, so these cannot be left to the workers. */
    for (size_t i = 0; order->every_hand && i < next->rows; i++) {
        memcpy(next->cards + i * order->width, from->next_hand, order->width);
        hr_next_combination(from->next_hand, order->width);
    }
    return next->rows > 0 ? TAKE_DONE : TAKE_ENDED;
}

static void fill_chunk(void *context, void *slot) {
    const deal_order *order = ((const dealer *)context)->order;
    chunk *work = slot;
    const size_t width = order->width;
    if (work->first < order->given_rows) {
        memcpy(work->cards, order->given + work->first * width, work->rows * width);
    } else if (!order->every_hand) {
        hr_deal(order->game, order->seed, work->first - order->given_rows, width, work->rows,
                work->cards, NULL);
    }
    for (size_t i = 0; !order->as_npy && i < work->rows; i++) {
        char *text = work->text + 3 * i * width;
        text[spell_row(work->cards + i * width, width, text)] = '\n';
    }
}

static bool write_chunk(void *context, void *slot) {
    const dealer *from = context;
    const chunk *done = slot;
    const size_t cards = done->rows * from->order->width;
    if (from->order->as_npy) {
        write_output(done->cards, cards);
    } else {
        write_output(done->text, 3 * cards);
    }
    show_progress("dealing", done->first + done->rows, from->total);
    return true;
}

void write_deals(const deal_order *order) {
    const hr_card lowest = hr_lowest_card(&hr_games[order->game]);
    dealer state = {.order = order,
                    .total = order->every_hand ? hr_count_combinations(order->width, lowest)
                                               : order->given_rows + order->random_rows};
    hr_first_combination(state.next_hand, order->width, lowest);
    if (order->as_npy) {
        char header[NPY_HEADER_BYTES];
        format_npy_header(1, state.total, order->width, header);
        write_output(header, sizeof header);
    }
    const pipeline_steps steps = {&state, sizeof(chunk), take_chunk, fill_chunk, write_chunk, NULL};
    const int cause = run_pipeline(&steps, order->threads);
    if (cause != 0) {
        fail_io("cannot start the threads: %s", strerror(cause));
    }
}
