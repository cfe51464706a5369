#include "check/against/against.h"

#include "check/against/numbering.h"
#include "check/cases/questions.h"

#include <errno.h>
#include <stdlib.h>

enum { MOST_CARDS_TO_ENUMERATE = 5, LINES_BETWEEN_PROGRESS = 1024 };

typedef struct {
    const against_plan *plan;
    failure_log *log;
    question_series asked, answered;
    unsigned sides;
    hr_scoring scorings[2];
    numbering *numberings[2]; /* for scores */
} answer_checker;

static size_t ask(void *context, char line[LONGEST_QUESTION]) {
    answer_checker *checker = context;
    hr_card row[HR_MAX_PAIR_CARDS];
    const size_t length = spell_row(row, next_question(&checker->asked, row), line);
    line[length] = '\n';
    return length + 1;
}

/* Stores the row that is being answered, and returns its line. */
static uint64_t recall_question(answer_checker *checker, hr_card *row) {
    next_question(&checker->answered, row);
    if (checker->answered.taken % LINES_BETWEEN_PROGRESS == 0) {
        checker->plan->show_progress(checker->answered.taken, checker->answered.total);
    }
    return checker->answered.taken;
}

static void rank_hand(const answer_checker *checker, unsigned side, asked_hand *hand) {
    checker->plan->kernel->rank->rows(&checker->scorings[side], hand->cards, 1, &hand->rank);
}

static bool take_verdicts(void *context, const char *line, size_t length) {
    answer_checker *checker = context;
    hr_verdict verdicts[2];
    if (!read_verdicts(line, length, verdicts, checker->sides)) {
        return false;
    }
    hr_card pair[HR_MAX_PAIR_CARDS];
    wrong_answer suspect = {0};
    suspect.black.line = suspect.white.line = recall_question(checker, pair);
    copy_hand(checker->plan->scoring, pair, 0, suspect.black.cards);
    copy_hand(checker->plan->scoring, pair, 1, suspect.white.cards);
    for (unsigned side = 0; side < checker->sides; side++) {
        rank_hand(checker, side, &suspect.black);
        rank_hand(checker, side, &suspect.white);
        suspect.side = (hr_side)side;
        suspect.answer = verdicts[side];
        if (suspect.answer != right_answer(&suspect)) {
            log_failure(checker->log, &suspect);
        }
    }
    return true;
}

static bool take_scores(void *context, const char *line, size_t length) {
    answer_checker *checker = context;
    score scores[2];
    if (!read_scores(line, length, scores, checker->sides)) {
        return false;
    }
    asked_hand hand = {0};
    hand.line = recall_question(checker, hand.cards);
    for (unsigned side = 0; side < checker->sides; side++) {
        rank_hand(checker, side, &hand);
        hand.score = scores[side];
        note_score(checker->numberings[side], &hand);
    }
    return true;
}

static against_result ask_and_check(answer_checker *checker, question_series questions) {
    const against_plan *plan = checker->plan;
    const bool by_scores = plan->protocol == PROTOCOL_SCORES;
    checker->asked = checker->answered = questions;
    against_result result = {.lines = questions.total};
    result.exchange =
        run_exchange(&(exchange){plan->command, questions.total, plan->timeout, checker, ask,
                                 by_scores ? take_scores : take_verdicts});
    if (result.exchange.answers < questions.total) {
        result.unanswered_cards = next_question(&checker->answered, result.unanswered);
    }
    for (unsigned side = 0; by_scores && side < checker->sides; side++) {
        result.higher_wins[side] = check_numbering(checker->numberings[side], checker->log);
    }
    return result;
}

against_result check_against(const against_plan *plan, failure_log *log) {
    const hr_scoring scoring = plan->scoring;
    const bool by_scores = plan->protocol == PROTOCOL_SCORES;
    const bool enumerates = by_scores && hand_width(scoring) <= MOST_CARDS_TO_ENUMERATE;
    const edge_cases edges = enumerates ? (edge_cases){0} : make_edge_cases(scoring);
    bool has_memory = enumerates || edges.cards != NULL;

    answer_checker checker = {.plan = plan, .log = log, .sides = side_count(scoring)};
    for (unsigned side = 0; side < checker.sides; side++) {
        checker.scorings[side] = on_side(scoring, (hr_side)side);
        checker.numberings[side] = by_scores ? new_numbering((hr_side)side) : NULL;
        has_memory &= !by_scores || checker.numberings[side] != NULL;
    }

    against_result result = {.exchange = {.trouble = TROUBLE_SYSTEM, .code = ENOMEM}};
    if (has_memory) {
        const size_t hands = by_scores ? 1 : 2;
        result = ask_and_check(
            &checker, enumerates ? every_hand(scoring)
                                 : edges_then_deals(&edges, hands, plan->seed, plan->deals));
        result.edge_cases = edges.rows;
    }
    free(edges.cards);
    free(checker.numberings[HR_SIDE_HIGH]);
    free(checker.numberings[HR_SIDE_LOW]);
    return result;
}
