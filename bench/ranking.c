/* Ranking hands that are in memory: one call a hand, in batches, and many on one board. */
#include "job.h"
#include "lib/core/combinations.h"
#include "lib/kernel/scalar.h"

#include <handrank/handrank.h>
#include <string.h>

typedef struct {
    const char *name;
    hr_game game;
    hr_side side;
    size_t hand, board;
} hand_kind;

static const hand_kind random_kinds[] = {
    {"high-5", HR_GAME_HIGH, HR_SIDE_HIGH, 5, 0},
    {"high-6", HR_GAME_HIGH, HR_SIDE_HIGH, 6, 0},
    {"high-7", HR_GAME_HIGH, HR_SIDE_HIGH, 7, 0},
    {"contest", HR_GAME_CONTEST, HR_SIDE_HIGH, 5, 0},
    {"holdem", HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, 5},
    {"omaha-4", HR_GAME_OMAHA, HR_SIDE_HIGH, 4, 5},
    {"omaha-5", HR_GAME_OMAHA, HR_SIDE_HIGH, 5, 5},
    {"omaha-6", HR_GAME_OMAHA, HR_SIDE_HIGH, 6, 5},
    {"omaha8-low", HR_GAME_OMAHA8, HR_SIDE_LOW, 4, 5},
    {"stud8-low", HR_GAME_STUD8, HR_SIDE_LOW, 7, 0},
    {"razz-7", HR_GAME_RAZZ, HR_SIDE_HIGH, 7, 0},
    {"2-7", HR_GAME_DEUCE_TO_SEVEN, HR_SIDE_HIGH, 5, 0},
    {"short-deck", HR_GAME_SHORT_DECK, HR_SIDE_HIGH, 2, 5},
    {"short-deck-trips", HR_GAME_SHORT_DECK_TRIPS, HR_SIDE_HIGH, 2, 5},
    {"badugi-4", HR_GAME_BADUGI, HR_SIDE_HIGH, 4, 0},
    {"joker-5", HR_GAME_JOKER, HR_SIDE_HIGH, 5, 0},
    {"bug-7", HR_GAME_BUG, HR_SIDE_HIGH, 7, 0},
    {"deuces-wild-5", HR_GAME_DEUCES_WILD, HR_SIDE_HIGH, 5, 0},
    {"deuces-wild-7", HR_GAME_DEUCES_WILD, HR_SIDE_HIGH, 7, 0},
    {"ace-to-six", HR_GAME_ACE_TO_SIX, HR_SIDE_HIGH, 5, 0},
    {"partial-3", HR_GAME_PARTIAL, HR_SIDE_HIGH, 3, 0},
};

static const hand_kind five_and_seven[] = {
    {"high-5", HR_GAME_HIGH, HR_SIDE_HIGH, 5, 0},
    {"high-7", HR_GAME_HIGH, HR_SIDE_HIGH, 7, 0},
};

/* Its `kind` comes first, so that it can stand for one. */
typedef struct {
    hand_kind kind;
    size_t hands; /* a call */
} call_kind;

static const call_kind short_kinds[] = {
    {{"high-7-by-16", HR_GAME_HIGH, HR_SIDE_HIGH, 7, 0}, 16},
    {{"high-7-by-64", HR_GAME_HIGH, HR_SIDE_HIGH, 7, 0}, 64},
};

static const call_kind one_board_kinds[] = {
    {{"holdem", HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, 5}, 1024}, /* about a solver's 1081 */
    {{"omaha-4", HR_GAME_OMAHA, HR_SIDE_HIGH, 4, 5}, 1024},
    {{"holdem-by-32", HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, 5}, 32},
};

static const call_kind inline_on_board = {{"inline-by-8", HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, 5}, 8};

static size_t row_size(const hand_kind *kind) {
    return kind->hand + kind->board;
}

static hr_scoring scoring_of(const hand_kind *kind) {
    hr_scoring scoring;
    require(hr_make_scoring(kind->game, kind->side, kind->hand, kind->board, &scoring),
            "a game does not take these sizes");
    return scoring;
}

static void deal(const hand_kind *kind, size_t first, size_t rows, hr_card *cards) {
    deal_rows(kind->game, first, row_size(kind), rows, cards);
}

static hr_card *allocate_cards(job *self, size_t count) {
    self->input = allocate(count);
    self->results = allocate(self->items * sizeof(hr_rank));
    return self->input.bytes;
}

static void prepare_random(job *self) {
    deal(self->spec, 0, self->items, allocate_cards(self, self->items * row_size(self->spec)));
}

/* Neighbours differ in one card, which flatters caches and branch predictors. */
static void prepare_sequential(job *self) {
    const size_t size = row_size(self->spec);
    hr_card *row = allocate_cards(self, self->items * size);
    hr_first_combination(row, size, 0);
    for (size_t i = 1; i < self->items; i++, row += size) {
        memcpy(row + size, row, size);
        require(hr_next_combination(row + size, size, HR_DECK), "the deck has too few hands");
    }
}

static void prepare_masks(job *self) {
    const size_t size = row_size(self->spec);
    allocate_cards(self, self->items * sizeof(uint64_t));
    uint64_t *masks = self->input.bytes;
    for (size_t i = 0; i < self->items; i++) {
        hr_card cards[HR_MAX_CARDS];
        deal(self->spec, i, 1, cards);
        masks[i] = hr_tally_cards(cards, size).bits;
    }
}

static size_t hands_a_call(const job *self) {
    return ((const call_kind *)self->spec)->hands;
}

static size_t board_stride(const job *self) {
    const hand_kind *kind = self->spec;
    return kind->board + hands_a_call(self) * kind->hand;
}

/* Each board is followed by its holdings. */
static void prepare_boards(job *self) {
    const hand_kind *kind = self->spec;
    hr_card *next = allocate_cards(self, self->items / hands_a_call(self) * board_stride(self));
    const hr_card *board = next;
    for (size_t i = 0; i < self->items; i++) {
        hr_card dealt[HR_MAX_CARDS];
        deal(kind, i, 1, dealt);
        if (i % hands_a_call(self) == 0) {
            board = memcpy(next, dealt + kind->hand, kind->board);
            next += kind->board;
        }
        for (size_t from = 0, taken = 0; taken < kind->hand; from++) {
            if (memchr(board, dealt[from], kind->board) == NULL) {
                next[taken++] = dealt[from];
            }
        }
        next += kind->hand;
    }
}

static void rank_singly(job *self) {
    const hand_kind kind = *(const hand_kind *)self->spec;
    const size_t size = row_size(&kind);
    const hr_card *row = self->input.bytes;
    hr_rank *rank = self->results.bytes;
    const hr_rank *end = rank + self->items;
    for (; kind.side == HR_SIDE_HIGH && rank < end; row += size) {
        *rank++ = hr_eval(kind.game, row, size);
    }
    for (; rank < end; row += size) {
        *rank++ = hr_eval_low(kind.game, row, kind.hand, row + kind.hand, kind.board);
    }
}

/* The fastest kernel is reached as users reach it, so that a broken dispatch shows. */
static void rank_by_calls_of(size_t batch, job *self) {
    const hand_kind *kind = self->spec;
    const hr_scoring scoring = scoring_of(kind);
    const bool is_public = self->kernel == hr_fastest_kernel();
    for (size_t first = 0; first < self->items; first += batch) {
        const hr_card *cards = (const hr_card *)self->input.bytes + first * row_size(kind);
        hr_rank *ranks = (hr_rank *)self->results.bytes + first;
        if (!is_public) {
            self->kernel->rank->rows(&scoring, cards, batch, ranks);
        } else if (kind->side == HR_SIDE_LOW) {
            hr_eval_low_batch(kind->game, cards, kind->hand, kind->board, batch, ranks);
        } else {
            hr_eval_batch(kind->game, cards, row_size(kind), batch, ranks);
        }
    }
}

static void rank_in_batches(job *self) {
    rank_by_calls_of(self->batch != 0 ? self->batch : self->items, self);
}

static void rank_in_short_batches(job *self) {
    rank_by_calls_of(hands_a_call(self), self);
}

static void rank_masks(job *self) {
    hr_eval_masks(HR_GAME_HIGH, self->input.bytes, self->items, self->results.bytes);
}

HR_INLINE void rank_sevens_inline(job *self, bool checked) {
    const hr_card *row = self->input.bytes;
    hr_rank *ranks = self->results.bytes;
    for (size_t i = 0, items = self->items; i < items; i++, row += 7) {
        const hr_hand hand = hr_hand_with(hr_hand_empty(), row, 7);
        ranks[i] = checked ? hr_hand_rank(hand) : hr_hand_rank_unchecked(hand);
    }
}

static void rank_inline(job *self) {
    rank_sevens_inline(self, true);
}

static void rank_unchecked(job *self) {
    rank_sevens_inline(self, false);
}

static void rank_inline_by_board(job *self) {
    const hr_card *next = self->input.bytes;
    hr_rank *rank = self->results.bytes;
    for (const hr_rank *end = rank + self->items; rank < end;) {
        const hr_hand board = hr_hand_with(hr_hand_empty(), next, 5);
        next += 5;
        for (size_t seat = 0; seat < inline_on_board.hands; seat++, next += 2) {
            *rank++ = hr_hand_rank(hr_hand_with(board, next, 2));
        }
    }
}

static void prepare_pairs(job *self) {
    allocate_cards(self, HR_MAX_COMBOS * sizeof(hr_hand));
    hr_hand *pair = self->input.bytes;
    hr_card cards[2] = {0, 1};
    do {
        *pair++ = hr_hand_with(hr_hand_empty(), cards, 2);
    } while (hr_next_combination(cards, 2, HR_DECK));
}

/* The fastest way through hands in order: each five cards meet the list of pairs above them. */
static void rank_joined(job *self) {
    const hr_hand *end = (const hr_hand *)self->input.bytes + HR_MAX_COMBOS;
    hr_rank *rank = self->results.bytes;
    hr_card cards[5] = {0, 1, 2, 3, 4};
    for (size_t left = self->items; left > 0; hr_next_combination(cards, 5, HR_DECK - 2)) {
        const hr_hand five = hr_hand_with(hr_hand_empty(), cards, 5);
        const size_t above = (size_t)hr_count_combinations(2, HR_DECK - 1U - cards[4]);
        const hr_hand *pair = end - above;
        for (const hr_hand *last = pair + (above < left ? above : left); pair < last; left--) {
            *rank++ = hr_hand_rank_unchecked(hr_hand_join(five, *pair++));
        }
    }
}

static void rank_by_board(job *self) {
    const hand_kind *kind = self->spec;
    const hr_scoring scoring = scoring_of(kind);
    const hr_card *board = self->input.bytes;
    for (size_t first = 0; first < self->items; first += hands_a_call(self)) {
        const hr_card *holdings = board + kind->board;
        hr_rank *ranks = (hr_rank *)self->results.bytes + first;
        if (self->kernel == hr_fastest_kernel()) {
            hr_eval_holdings(kind->game, holdings, kind->hand, hands_a_call(self), board,
                             kind->board, ranks);
        } else {
            self->kernel->rank->holdings(&scoring, holdings, hands_a_call(self), board, ranks);
        }
        board += board_stride(self);
    }
}

static job job_for(const char *group, const hand_kind *kind, void (*prepare)(job *),
                   size_t divisor) {
    return (job){.group = group,
                 .subject = kind->name,
                 .spec = kind,
                 .items = FULL_ITEMS / divisor,
                 .prepare = prepare,
                 .pass = rank_in_batches};
}

static void add_single_calls(job model) {
    model.way = "single";
    model.pass = rank_singly;
    add_job(model);
}

static void add_sweep(job model) {
    static const size_t batches[] = {1, 4, 16, 64, 256, 1024, 4096, 16384, 65536};
    add_single_calls(model);
    for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
        model.kernel = hr_kernel_at(k);
        model.way = model.kernel->name;
        for (size_t i = 0; i < HR_COUNT_OF(batches); i++) {
            model.batch = batches[i];
            add_job(model);
        }
    }
}

static void add_every_way(job model) {
    add_job_for_each_kernel(model);
    add_single_calls(model);
}

void add_sweep_jobs(size_t divisor) {
    for (size_t i = 0; i < HR_COUNT_OF(five_and_seven); i++) {
        add_sweep(job_for("random", &five_and_seven[i], prepare_random, divisor));
    }
}

/* The ways that have no kernel. Their digests equal those of the other ways on the same hands. */
static void add_inner_loop_jobs(size_t divisor) {
    const hand_kind *seven = &five_and_seven[1];
    const struct {
        const char *group, *subject;
        const hand_kind *kind;
        void (*prepare)(job *), (*pass)(job *);
    } loops[] = {
        {"random", "inline-7", seven, prepare_random, rank_inline},
        {"random", "unchecked-7", seven, prepare_random, rank_unchecked},
        {"random", "masks-7", seven, prepare_masks, rank_masks},
        {"sequential", "inline-7", seven, prepare_sequential, rank_inline},
        {"sequential", "joined-7", seven, prepare_pairs, rank_joined},
        {"one-board", inline_on_board.kind.name, &inline_on_board.kind, prepare_boards,
         rank_inline_by_board},
    };
    for (size_t i = 0; i < HR_COUNT_OF(loops); i++) {
        job model = job_for(loops[i].group, loops[i].kind, loops[i].prepare, divisor);
        model.subject = loops[i].subject;
        model.way = "single";
        model.pass = loops[i].pass;
        add_job(model);
    }
}

void add_ranking_jobs(size_t divisor) {
    for (size_t i = 0; i < HR_COUNT_OF(random_kinds); i++) {
        add_every_way(job_for("random", &random_kinds[i], prepare_random, divisor));
    }
    for (size_t i = 0; i < HR_COUNT_OF(five_and_seven); i++) {
        add_every_way(job_for("sequential", &five_and_seven[i], prepare_sequential, divisor));
    }
    for (size_t i = 0; i < HR_COUNT_OF(one_board_kinds); i++) {
        job model = job_for("one-board", &one_board_kinds[i].kind, prepare_boards, divisor);
        model.pass = rank_by_board;
        add_job_for_each_kernel(model);
    }
    for (size_t i = 0; i < HR_COUNT_OF(short_kinds); i++) {
        job model = job_for("random", &short_kinds[i].kind, prepare_random, divisor);
        model.pass = rank_in_short_batches;
        add_job_for_each_kernel(model);
    }
    add_inner_loop_jobs(divisor);
}
