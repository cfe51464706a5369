/* What solvers ask for: prepared boards, strengths, the index, and rows against a random hand. */
#include "job.h"

#include "lib/core/random.h"
#include "lib/equity/range.h"

#include <handrank/handrank.h>
#include <string.h>

enum { BOARDS = 32, RIVER = 5, STATE = 2 + RIVER };

typedef struct {
    const char *name;
    unsigned percent; /* of the starting hands in each range */
    size_t vectors;
} values_workload;

static const values_workload values_workloads[] = {
    {"values", 100, 1}, {"values-8-vectors", 100, 8}, {"values-30-percent", 30, 1}};

/* The boards are freed only when the program ends. */
typedef struct {
    hr_board *boards[BOARDS];
    float weights[HR_MAX_COMBOS * 8];
} prepared_boards;

static size_t list_range(unsigned percent, unsigned seed, hr_card *cards) {
    size_t count = 0;
    for (unsigned higher = 1; higher < HR_DECK; higher++) {
        for (unsigned lower = 0; lower < higher; lower++) {
            const unsigned hand = hr_starting_hand(hr_card_bit(lower) | hr_card_bit(higher));
            cards[2 * count] = (hr_card)lower;
            cards[2 * count + 1] = (hr_card)higher;
            count += hr_mix(hand + HR_STARTING_HANDS * seed) % 100 < percent;
        }
    }
    return count;
}

static void prepare_values(job *self) {
    const values_workload *spec = self->spec;
    self->input = allocate(sizeof(prepared_boards));
    self->results = allocate(3 * HR_MAX_COMBOS * spec->vectors * sizeof(float));
    prepared_boards *input = self->input.bytes;
    for (unsigned i = 0; i < BOARDS; i++) {
        hr_card board[RIVER];
        hr_card lists[2][2 * HR_MAX_COMBOS];
        deal_rows(HR_GAME_HOLDEM, i, RIVER, 1, board);
        const size_t ours = list_range(spec->percent, 2 * i, lists[0]);
        const size_t theirs = list_range(spec->percent, 2 * i + 1, lists[1]);
        require(hr_board_create(HR_GAME_HOLDEM, board, RIVER, 2, lists[0], ours, lists[1], theirs,
                                &input->boards[i], NULL) == HR_OK,
                "hr_board_create failed");
    }
    for (size_t i = 0; i < HR_COUNT_OF(input->weights); i++) {
        input->weights[i] = (float)(hr_mix(i) % 1024) / 1024;
    }
}

/* An item is one vector on one board. */
static void find_values(job *self) {
    const size_t vectors = ((const values_workload *)self->spec)->vectors;
    const prepared_boards *input = self->input.bytes;
    float *out = self->results.bytes;
    const size_t each = HR_MAX_COMBOS * vectors;
    for (size_t call = 0; call < self->items / vectors; call++) {
        require(hr_board_values(input->boards[call % BOARDS], input->weights, vectors, out,
                                out + each, out + 2 * each) == HR_OK,
                "hr_board_values failed");
    }
}

static void prepare_strengths(job *self) {
    self->input = allocate(self->items * RIVER);
    self->results = allocate(HR_MAX_COMBOS * sizeof(double));
    deal_rows(HR_GAME_HOLDEM, 0, RIVER, self->items, self->input.bytes);
}

static void find_strengths(job *self) {
    for (size_t i = 0; i < self->items; i++) {
        require(hr_holding_strengths(HR_GAME_HOLDEM, (const hr_card *)self->input.bytes + i * RIVER,
                                     RIVER, NULL, self->results.bytes, NULL) == HR_OK,
                "hr_holding_strengths failed");
    }
}

static void prepare_states(job *self) {
    self->input = allocate(self->items * STATE);
    self->results = allocate(self->items * sizeof(uint32_t));
    deal_rows(HR_GAME_HOLDEM, 0, STATE, self->items, self->input.bytes);
}

static void index_states(job *self) {
    require(hr_index_batch(self->input.bytes, RIVER, self->items, self->results.bytes) == 0,
            "a state is invalid");
}

static void prepare_indexes(job *self) {
    prepare_states(self);
    index_states(self);
    const block states = self->input;
    self->input = self->results;
    self->results = states;
}

static void unindex_states(job *self) {
    require(hr_unindex_batch(self->input.bytes, RIVER, self->items, self->results.bytes) == 0,
            "an index is invalid");
}

enum { TURN = 4, TURN_STATE = 2 + TURN };

/* The spec is how many rows share each board. */
static void prepare_turns(job *self) {
    const size_t sharing = *(const size_t *)self->spec;
    self->input = allocate(self->items * TURN_STATE);
    self->results = allocate(self->items * sizeof(double));
    hr_card(*rows)[TURN_STATE] = self->input.bytes;
    for (size_t row = 0; row < self->items; row++) {
        hr_card deck[HR_DECK];
        deal_rows(HR_GAME_HOLDEM, row / sharing, HR_DECK, 1, deck);
        const size_t first = hr_mix(row) % (HR_DECK - TURN);
        rows[row][0] = deck[TURN + first];
        rows[row][1] = deck[TURN + (first + 1 + row % (HR_DECK - TURN - 1)) % (HR_DECK - TURN)];
        memcpy(rows[row] + 2, deck, TURN);
    }
}

static void solve_turns(job *self) {
    const hr_equity_options options = {.size = sizeof options, .threads = 1};
    require(hr_equity_batch(HR_GAME_HOLDEM, self->input.bytes, 1, 2, TURN, self->items, &options,
                            self->results.bytes, NULL) == HR_OK,
            "hr_equity_batch failed");
}

static void add(const char *subject, const void *spec, size_t items, void (*prepare)(job *),
                void (*pass)(job *)) {
    add_job((job){.group = "solver",
                  .subject = subject,
                  .way = "single",
                  .spec = spec,
                  .items = items,
                  .prepare = prepare,
                  .pass = pass});
}

void add_solver_jobs(size_t divisor) {
    static const size_t alone = 1;
    static const size_t shared = 1000;
    for (size_t i = 0; i < HR_COUNT_OF(values_workloads); i++) {
        add(values_workloads[i].name, &values_workloads[i], 4096 / divisor, prepare_values,
            find_values);
    }
    add("strengths", NULL, 2048 / divisor, prepare_strengths, find_strengths);
    add("index", NULL, FULL_ITEMS / 4 / divisor, prepare_states, index_states);
    add("unindex", NULL, FULL_ITEMS / 4 / divisor, prepare_indexes, unindex_states);
    add("turn-rows", &alone, 2048 / divisor, prepare_turns, solve_turns);
    add("turn-rows-shared", &shared, 32000 / divisor, prepare_turns, solve_turns);
}
