/* First counts every deal as if there were no flushes, where only faces matter. Then, for each suit
 * and each form that the hands take in it, revisits the boards that give somebody a flush: takes
 * back what was counted, and adds what really happens. */
#include "lib/equity/exact/matchup.h"

#include "lib/equity/loops/loops.h"

#include <math.h>
#include <string.h>

typedef struct {
    const hr_runouts *runouts;
    const hr_equity_loops *loops;
    const hr_group *const *groups;
    unsigned players;
    hr_part part;
    unsigned turn; /* the parts take the choices of forms in turn */
    hr_job *job;
    hr_totals *totals;
    bool blocks_later[HR_SEATS]; /* shares a face with a later seat's range */
    const hr_suit_family *family;
    unsigned forms[HR_SEATS];
    int64_t (*categories)[HR_CATEGORY_COUNT]; /* by seat, or NULL */
} matchup;

/* Ways to give the players their cards. */
typedef struct {
    uint64_t count;
    double weight;
} seatings;

static seatings count_seatings(const matchup *m, const uint16_t *members, unsigned seat,
                               uint64_t dealt) {
    if (seat == m->players) {
        return (seatings){1, 1};
    }
    const hr_group *group = m->groups[seat];
    seatings sum = {0, 0};
    seatings rest = {1, 1};
    for (unsigned left = members[seat]; left != 0; left &= left - 1) {
        const int member = __builtin_ctz(left);
        if ((group->cards[member] & dealt) != 0) {
            continue;
        }
        if (sum.count == 0 || m->blocks_later[seat]) {
            rest = count_seatings(m, members, seat + 1, dealt | group->cards[member]);
        }
        if (rest.count == 0 && !m->blocks_later[seat]) {
            break;
        }
        sum.count += rest.count;
        sum.weight += rest.weight * group->weights[member];
    }
    return sum;
}

/* Scores columns, and keeps their categories until add_scores knows the weight. */
static void score_columns(const matchup *m, const hr_rank *const *ranks, const int16_t *ways,
                          size_t columns, int64_t sign, hr_score *scores) {
    m->loops->score_columns(ranks, m->players, ways, columns, sign, scores);
    const hr_class *classes = hr_orders[m->runouts->spot->rules->order].classes;
    for (unsigned seat = 0; m->categories != NULL && seat < m->players; seat++) {
        for (size_t i = 0; i < columns; i++) {
            m->categories[seat][classes[ranks[seat][i]].category] += sign * ways[i];
        }
    }
}

/* A negative score wraps around, and the sums come right in the end. */
static void add_scores(const matchup *m, seatings seated, const hr_score *scores) {
    for (unsigned seat = 0; seat < m->players; seat++) {
        m->totals->wins[seat] += seated.count * (uint64_t)scores[seat].wins;
        m->totals->ties[seat] += seated.count * (uint64_t)scores[seat].ties;
        m->totals->shares[seat] += seated.weight * (double)scores[seat].shares;
        for (unsigned i = 0; m->categories != NULL && i < HR_CATEGORY_COUNT; i++) {
            m->totals->categories->of[seat][i] += seated.weight * (double)m->categories[seat][i];
            m->categories[seat][i] = 0;
        }
    }
}

/* Gives each member its own part of these seatings, each of which has so many new `boards`. */
static void add_to_holdings(const matchup *m, const uint16_t *members, double boards,
                            const hr_score *scores) {
    for (unsigned seat = 0; m->totals->holdings != NULL && seat < m->players; seat++) {
        hr_holding_sum *sums = m->totals->holdings + (size_t)seat * HR_MAX_COMBOS;
        uint16_t fixed[HR_SEATS];
        memcpy(fixed, members, m->players * sizeof *fixed);
        for (unsigned left = members[seat]; left != 0; left &= left - 1) {
            fixed[seat] = (uint16_t)(left & -left);
            const double weight = count_seatings(m, fixed, 0, 0).weight;
            const unsigned index = hr_two_card_index(m->groups[seat]->cards[__builtin_ctz(left)]);
            sums[index].weight += weight * boards;
            sums[index].pots += weight * (double)scores[seat].shares / HR_POT;
        }
    }
}

/* False if the groups block one another entirely. */
static bool add_without_flushes(const matchup *m) {
    uint16_t members[HR_SEATS] = {0};
    for (unsigned seat = 0; seat < m->players; seat++) {
        members[seat] = (uint16_t)((1U << m->groups[seat]->size) - 1);
    }
    const seatings seated = count_seatings(m, members, 0, 0);
    if (seated.count == 0) {
        return false;
    }
    const hr_runouts *runouts = m->runouts;
    uint8_t left[HR_FACES];
    const hr_rank *ranks[HR_SEATS];
    memcpy(left, runouts->left, sizeof left);
    for (unsigned seat = 0; seat < m->players; seat++) {
        left[m->groups[seat]->faces[0]]--;
        left[m->groups[seat]->faces[1]]--;
        ranks[seat] = runouts->plain[m->groups[seat]->face_pair];
    }
    int16_t ways[HR_MAX_MULTISETS];
    hr_score scores[HR_SEATS] = {{0}};
    hr_count_ways(left, runouts->missing, ways);
    score_columns(m, ranks, ways, runouts->multisets, 1, scores);
    add_scores(m, seated, scores);
    add_to_holdings(m, members, runouts->per_deal, scores);
    m->totals->deals += seated.count * runouts->per_deal;
    m->totals->weight += seated.weight * runouts->per_deal;
    return true;
}

static void rescore_columns(const matchup *m, const hr_board_stretch *stretch, size_t first,
                            const int16_t *ways, size_t columns, hr_score *scores) {
    const hr_rank *plain[HR_SEATS];
    const hr_rank *real[HR_SEATS];
    for (unsigned seat = 0; seat < m->players; seat++) {
        const unsigned pair = m->groups[seat]->face_pair;
        plain[seat] = m->family->plain[pair] + first;
        real[seat] = hr_can_flush(stretch, hr_form_cards(m->forms[seat]))
                         ? m->family->real[pair][m->forms[seat]] + first
                         : plain[seat];
    }
    score_columns(m, plain, ways, columns, -1, scores);
    score_columns(m, real, ways, columns, 1, scores);
}

static void rescore_stretch(const matchup *m, const hr_board_stretch *stretch, uint16_t held,
                            const uint8_t *others_left, hr_score *scores) {
    enum { ROOM = 2048 };
    const uint16_t *subsets = m->family->subsets + stretch->first_subset;
    int16_t other_ways[HR_FACE_PAIRS];
    int16_t ways[ROOM];
    hr_count_ways(others_left, stretch->others, other_ways);
    size_t first = stretch->first_column;
    size_t filled = 0;
    for (size_t multiset = 0; multiset < stretch->multisets; multiset++) {
        const int16_t open_ways = other_ways[multiset];
        for (size_t i = 0; i < stretch->subsets; i++) {
            ways[filled + i] = (int16_t)((subsets[i] & held) == 0 ? open_ways : 0);
        }
        filled += stretch->subsets;
        if (filled + stretch->subsets > ROOM || multiset + 1 == stretch->multisets) {
            rescore_columns(m, stretch, first, ways, filled, scores);
            first += filled;
            filled = 0;
        }
    }
}

static void find_members(const matchup *m, unsigned suit, uint16_t *members) {
    for (unsigned seat = 0; seat < m->players; seat++) {
        members[seat] = m->groups[seat]->members[m->forms[seat]][suit];
    }
}

static seatings count_seatings_in_forms(const matchup *m, unsigned suits) {
    seatings sum = {0, 0};
    for (; suits != 0; suits &= suits - 1) {
        uint16_t members[HR_SEATS];
        find_members(m, (unsigned)__builtin_ctz(suits), members);
        const seatings here = count_seatings(m, members, 0, 0);
        sum = (seatings){sum.count + here.count, sum.weight + here.weight};
    }
    return sum;
}

/* `held` is the faces that the hands have in the suit, and `most` how many one hand has. */
static void add_flushes(const matchup *m, unsigned suits, unsigned held, unsigned most) {
    const hr_suit_family *family = m->family;
    if (!hr_can_flush(&family->stretches[0], most)) {
        return;
    }
    const seatings seated = count_seatings_in_forms(m, suits);
    if (seated.count == 0 || !hr_job_goes_on(m->job)) {
        return;
    }
    uint8_t others_left[HR_FACES];
    memcpy(others_left, family->others_left, sizeof others_left);
    for (unsigned seat = 0; seat < m->players; seat++) {
        others_left[m->groups[seat]->faces[0]] -= (m->forms[seat] & 1) == 0;
        others_left[m->groups[seat]->faces[1]] -= (m->forms[seat] & 2) == 0;
    }
    hr_score scores[HR_SEATS] = {{0}};
    for (unsigned i = 0; i < family->stretch_count; i++) {
        if (hr_can_flush(&family->stretches[i], most)) {
            rescore_stretch(m, &family->stretches[i], (uint16_t)held, others_left, scores);
        }
    }
    add_scores(m, seated, scores);
    for (; m->totals->holdings != NULL && suits != 0; suits &= suits - 1) {
        uint16_t members[HR_SEATS];
        find_members(m, (unsigned)__builtin_ctz(suits), members);
        add_to_holdings(m, members, 0, scores);
    }
}

/* `suits` are those of the family in which the earlier seats can have their forms. */
static void choose_forms(matchup *m, unsigned seat, unsigned suits, unsigned held, unsigned most) {
    if (seat == m->players) {
        if (m->turn++ % m->part.count == m->part.index) {
            add_flushes(m, suits, held, most);
        }
        return;
    }
    const hr_group *group = m->groups[seat];
    for (unsigned form = 0; form < HR_FORMS; form++) {
        const unsigned faces = hr_form_faces(group->faces, form);
        if ((suits & group->suits[form]) != 0 && (faces & held) == 0) {
            m->forms[seat] = form;
            choose_forms(m, seat + 1, suits & group->suits[form], held | faces,
                         hr_form_cards(form) > most ? hr_form_cards(form) : most);
        }
    }
}

void hr_add_matchup(const hr_runouts *runouts, const hr_group *const *groups, hr_part part,
                    hr_job *job, hr_totals *totals) {
    matchup m = {.runouts = runouts,
                 .loops = hr_loops_of(runouts->spot->kernel),
                 .groups = groups,
                 .players = runouts->spot->players,
                 .part = part,
                 .job = job,
                 .totals = totals};
    int64_t categories[HR_SEATS][HR_CATEGORY_COUNT];
    if (totals->categories != NULL) {
        m.categories = memset(categories, 0, sizeof categories);
    }
    unsigned later_faces = 0;
    for (unsigned seat = m.players; seat-- > 0;) {
        const unsigned faces = hr_form_faces(groups[seat]->faces, HR_FORMS - 1);
        m.blocks_later[seat] = (faces & later_faces) != 0;
        /* No range holds a card of a known hand. */
        later_faces |= runouts->spot->ranges[seat].count > 1 ? faces : 0;
    }
    if (part.index == 0 && !add_without_flushes(&m)) {
        return;
    }
    for (unsigned i = 0; i < runouts->family_count; i++) {
        m.family = &runouts->families[i];
        choose_forms(&m, 0, m.family->suits, 0, 0);
    }
}

double hr_equity_of(const hr_totals *totals, unsigned seat) {
    if (totals->deals == 0) {
        return NAN;
    }
    /* What is taken back may leave a crumb of rounding, but certainty should read as 0 or 1. */
    if (totals->ties[seat] == 0 && totals->wins[seat] % totals->deals == 0) {
        return totals->wins[seat] != 0;
    }
    return fmin(fmax(totals->shares[seat] / (totals->weight * HR_POT), 0), 1);
}
