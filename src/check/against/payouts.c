#include "check/against/payouts.h"

#include <math.h>

_Static_assert((int)LONGEST_SHOWDOWN <= (int)LONGEST_QUESTION, "a showdown fits a question");

enum { USUAL_MOST_PLAYERS = 9, MOST_SHRINKING_STEPS = 40, NEW_DEALS = 64 };

/* What a payer has to get right in a showdown, a bit each. */
enum {
    SIDE_POTS,
    SIDE_POT_TIES,
    SPLIT_POTS,
    LOWS,
    QUARTERS,
    FOLDED_CHIPS,
    UNCALLED_BETS,
    FEATURES
};
static const char *const feature_names[FEATURES] = {
    "side pots",      "ties in side pots", "split pots",   "low halves",
    "quartered pots", "folded chips",      "uncalled bets"};

static unsigned features_of(const dealt_showdown *showdown, const settlement *right) {
    unsigned features = (right->pot_count > 1) << SIDE_POTS;
    for (size_t i = 0; i < right->pot_count; i++) {
        const hr_pot *pot = &right->pots[i];
        const bool is_tied =
            hr_count_seats(pot->winners) > 1 || hr_count_seats(pot->low_winners) > 1;
        if (pot->low_winners != 0) {
            features |= 1U << (is_tied ? QUARTERS : LOWS);
        } else if (is_tied) {
            features |= 1U << (i > 0 ? SIDE_POT_TIES : SPLIT_POTS);
        }
    }
    for (size_t i = 0; i < showdown->players; i++) {
        features |= showdown->seats[i].folded << FOLDED_CHIPS;
        features |= (right->outcomes[i].returned > 0) << UNCALLED_BETS;
    }
    return features;
}

/* Fewer players come first, then fewer features, then fewer chips. */
static uint64_t difficulty_of(const dealt_showdown *showdown, unsigned features) {
    const uint64_t most_chips = (UINT64_C(1) << 48) - 1;
    uint64_t chips = 0;
    for (size_t i = 0; i < showdown->players; i++) {
        chips += showdown->seats[i].chips;
    }
    return (uint64_t)showdown->players << 56 | (uint64_t)__builtin_popcount(features) << 48 |
           (chips < most_chips ? chips : most_chips);
}

static void name_kind(failure_group *group, unsigned features) {
    hr_text kind = hr_text_in(group->kind, sizeof group->kind);
    hr_text_add(&kind, features == 0 ? "the best hand" : "");
    /* These two name what they include. */
    features &= ~((features >> SIDE_POT_TIES & 1) * (1U << SIDE_POTS | 1U << SPLIT_POTS));
    features &= ~((features >> QUARTERS & 1) << LOWS);
    for (unsigned rest = features; rest != 0; rest &= rest - 1) {
        const char *before = rest == features ? "" : (rest & (rest - 1)) == 0 ? " and " : ", ";
        hr_text_format(&kind, "%s%s", before, feature_names[__builtin_ctz(rest)]);
    }
}

/* Makes the example a group of one failure, or of none if it was paid rightly. */
static void judge_payouts(const against_plan *plan, failure_group *one) {
    const double rounding = 1e-6; /* of a program that divides in floating point */
    const dealt_showdown *showdown = &one->payout.showdown;
    const settlement right = settle_dealt(plan->kernel, plan->scoring, showdown);
    one->count = 0;
    for (size_t i = 0; i < showdown->players; i++) {
        one->count |= fabs(one->payout.paid[i] - (double)right.outcomes[i].payout) > rounding;
    }
    if (one->count > 0) {
        const unsigned features = features_of(showdown, &right);
        one->difficulty = difficulty_of(showdown, features);
        name_kind(one, features);
    }
}

typedef struct {
    const against_plan *plan;
    failure_log *log;
    const buffer *given; /* dealt_showdowns, or NULL for the seeded ones */
    uint64_t total, asked, answered;
    /* If set, these groups take simpler examples, and the log nothing. */
    failure_group *shrinking;
    const uint8_t *origins; /* the group of each given showdown */
} payout_checker;

static uint64_t count_given(const buffer *showdowns) {
    return showdowns->length / sizeof(dealt_showdown);
}

/* Half are random deals, and half are stacked to give ties and lows. */
static dealt_showdown seeded_showdown(const against_plan *plan, size_t players, uint64_t index) {
    return (index % 2 == 0 ? deal_showdown : stage_showdown)(plan->scoring, players, plan->seed,
                                                             index);
}

static dealt_showdown question_at(const payout_checker *of, uint64_t index) {
    const against_plan *plan = of->plan;
    if (of->given != NULL) {
        dealt_showdown given;
        memcpy(&given, of->given->bytes + index * sizeof given, sizeof given);
        return given;
    }
    const size_t room = most_players(plan->scoring);
    const size_t most = room < USUAL_MOST_PLAYERS ? room : USUAL_MOST_PLAYERS;
    return seeded_showdown(plan, plan->players != 0 ? plan->players : 2 + index / 2 % (most - 1),
                           index);
}

static size_t spell_question(const payout_checker *of, uint64_t index, char *line) {
    const dealt_showdown question = question_at(of, index);
    return spell_showdown(of->plan->scoring, &question, line);
}

static size_t ask(void *context, char line[LONGEST_QUESTION]) {
    payout_checker *checker = context;
    return spell_question(checker, checker->asked++, line);
}

static bool take_payouts(void *context, const char *line, size_t length) {
    payout_checker *checker = context;
    failure_group one = {.payout = {.showdown = question_at(checker, checker->answered)}};
    if (!read_payouts(line, length, one.payout.paid, one.payout.showdown.players)) {
        return false;
    }
    one.payout.line = ++checker->answered;
    note_lines_done(checker->plan, checker->answered, checker->total);
    judge_payouts(checker->plan, &one);
    if (one.count > 0 && checker->shrinking == NULL) {
        log_group(checker->log, &one, one.payout.line);
    } else if (one.count > 0) {
        failure_group *group = &checker->shrinking[checker->origins[checker->answered - 1]];
        if (one.difficulty < group->difficulty) {
            one.count = group->count;
            one.payout.line = group->payout.line;
            *group = one;
        }
    }
    return true;
}

static exchange_result ask_all(payout_checker *checker) {
    const against_plan *plan = checker->plan;
    return run_exchange(
        &(exchange){plan->command, checker->total, plan->timeout, checker, ask, take_payouts});
}

/* Showdowns that are one step simpler than a group's example. */
typedef struct {
    const against_plan *plan;
    buffer showdowns;
    buffer origins; /* a byte for each: the place of its group */
} candidates;

_Static_assert(MOST_FAILURE_KINDS <= UINT8_MAX + 1, "a group's place fits a byte");

static void offer(candidates *to, const failure_log *log, uint8_t origin, dealt_showdown showdown) {
    if (!could_be_played(&showdown)) {
        return;
    }
    even_out_stakes(log->scoring, &showdown);
    const settlement right = settle_dealt(to->plan->kernel, log->scoring, &showdown);
    if (difficulty_of(&showdown, features_of(&showdown, &right)) < log->groups[origin].difficulty) {
        buffer_add_bytes(&to->showdowns, &showdown, sizeof showdown);
        buffer_add_bytes(&to->origins, &origin, 1);
    }
}

/* The stakes become 1, 2, 3 and so on, in the same order. */
static dealt_showdown with_stakes_closed_up(const dealt_showdown *showdown) {
    dealt_showdown closed = *showdown;
    uint64_t below = 0;
    for (uint64_t level = 1; below != UINT64_MAX; level++) {
        uint64_t next = UINT64_MAX;
        for (size_t i = 0; i < showdown->players; i++) {
            const uint64_t chips = showdown->seats[i].chips;
            if (chips > below) {
                closed.seats[i].chips = level;
                next = chips < next ? chips : next;
            }
        }
        below = next;
    }
    return closed;
}

static void offer_both(candidates *to, const failure_log *log, uint8_t origin,
                       const dealt_showdown *showdown) {
    offer(to, log, origin, *showdown);
    offer(to, log, origin, with_stakes_closed_up(showdown));
}

static dealt_showdown with_new_cards(const against_plan *plan, const dealt_showdown *showdown,
                                     uint64_t index) {
    dealt_showdown dealt = seeded_showdown(plan, showdown->players, index);
    for (size_t i = 0; i < showdown->players; i++) {
        dealt.seats[i].chips = showdown->seats[i].chips;
        dealt.seats[i].folded = showdown->seats[i].folded;
    }
    return dealt;
}

/* New cards may undo a tie or a low. A seat may show its cards instead of folding, take another's
 * stake, or leave. */
static void offer_simpler(candidates *to, const failure_log *log, uint8_t origin) {
    const dealt_showdown *example = &log->groups[origin].payout.showdown;
    offer_both(to, log, origin, example);
    for (size_t i = 0; i < NEW_DEALS; i++) {
        dealt_showdown changed = with_new_cards(to->plan, example, i);
        offer_both(to, log, origin, &changed);
        changed.seats[i / 2 % changed.players].folded = false;
        offer_both(to, log, origin, &changed);
    }
    for (size_t seat = 0; seat < example->players; seat++) {
        dealt_showdown changed = *example;
        changed.seats[seat].folded = false;
        offer_both(to, log, origin, &changed);
        for (size_t other = 0; other < example->players; other++) {
            changed = *example;
            changed.seats[seat].chips = example->seats[other].chips;
            offer_both(to, log, origin, &changed);
        }
        changed = *example;
        changed.players--;
        memmove(&changed.seats[seat], &changed.seats[seat + 1],
                (changed.players - seat) * sizeof changed.seats[0]);
        offer_both(to, log, origin, &changed);
    }
}

/* False if no example got simpler. The answers of a run with trouble may be out of step, so they
 * count for nothing. */
static bool shrink_one_step(const against_plan *plan, failure_log *log) {
    if (log->group_count == 0) {
        return false;
    }
    candidates simpler = {.plan = plan};
    for (size_t i = 0; i < log->group_count; i++) {
        offer_simpler(&simpler, log, (uint8_t)i);
    }
    const size_t size = log->group_count * sizeof log->groups[0];
    payout_checker checker = {.plan = plan,
                              .given = &simpler.showdowns,
                              .total = count_given(&simpler.showdowns),
                              .shrinking = malloc(size),
                              .origins = (const uint8_t *)simpler.origins.bytes};
    bool has_shrunk = false;
    if (checker.total > 0 && checker.shrinking != NULL && !simpler.showdowns.failed &&
        !simpler.origins.failed) {
        memcpy(checker.shrinking, log->groups, size);
        const bool went_well = ask_all(&checker).trouble == TROUBLE_NONE;
        for (size_t i = 0; went_well && i < log->group_count; i++) {
            has_shrunk |= checker.shrinking[i].difficulty < log->groups[i].difficulty;
            log->groups[i] = checker.shrinking[i];
        }
    }
    free(checker.shrinking);
    buffer_free(&simpler.showdowns);
    buffer_free(&simpler.origins);
    return has_shrunk;
}

/* A group is first named after every feature of its showdowns. The features that remain when its
 * example cannot be shrunk further are the cause. */
void check_payouts(const against_plan *plan, failure_log *log, against_result *result) {
    payout_checker checker = {.plan = plan, .log = log, .given = plan->replay};
    if (plan->replay != NULL) {
        checker.total = result->lines.given = count_given(plan->replay);
    } else {
        checker.total = result->lines.random = plan->deals;
    }
    result->lines.total = checker.total;
    result->exchange = ask_all(&checker);
    if (result->exchange.answers < checker.total) {
        spell_question(&checker, result->exchange.answers, result->unanswered);
    }
    bool goes_on = result->exchange.trouble == TROUBLE_NONE && plan->replay == NULL;
    for (unsigned step = 0; goes_on && step < MOST_SHRINKING_STEPS; step++) {
        goes_on = shrink_one_step(plan, log);
    }
}
