#include "check/against/against.h"

#include "check/against/numbering.h"
#include "check/cases/questions.h"

#include <errno.h>
#include <stdlib.h>

enum { MOST_CARDS_TO_ENUMERATE = 5, LINES_BETWEEN_PROGRESS = 1024 };

typedef struct {
    const trial *plan;
    failure_log *log;
    question_series asked, answered;
    unsigned sides;
    hr_scoring scorings[2];
    numbering *numberings[2]; /* for scores */
} examiner;

static size_t ask(void *context, char line[LONGEST_QUESTION]) {
    examiner *exam = context;
    hr_card row[HR_MAX_PAIR_CARDS];
    const size_t length = spell_row(row, next_question(&exam->asked, row), line);
    line[length] = '\n';
    return length + 1;
}

/* Stores the row that is being answered, and returns its line. */
static uint64_t recall_question(examiner *exam, hr_card *row) {
    next_question(&exam->answered, row);
    if (exam->answered.taken % LINES_BETWEEN_PROGRESS == 0) {
        exam->plan->show_progress(exam->answered.taken, exam->answered.total);
    }
    return exam->answered.taken;
}

static void rank_hand(const examiner *exam, unsigned side, asked_hand *hand) {
    exam->plan->kernel->rank->rows(&exam->scorings[side], hand->cards, 1, &hand->rank);
}

static bool take_verdicts(void *context, const char *line, size_t length) {
    examiner *exam = context;
    hr_verdict verdicts[2];
    if (!read_verdicts(line, length, verdicts, exam->sides)) {
        return false;
    }
    hr_card pair[HR_MAX_PAIR_CARDS];
    wrong_answer suspect = {0};
    suspect.black.line = suspect.white.line = recall_question(exam, pair);
    copy_hand(exam->plan->shape, pair, 0, suspect.black.cards);
    copy_hand(exam->plan->shape, pair, 1, suspect.white.cards);
    for (unsigned side = 0; side < exam->sides; side++) {
        rank_hand(exam, side, &suspect.black);
        rank_hand(exam, side, &suspect.white);
        suspect.side = (hr_side)side;
        suspect.answer = verdicts[side];
        if (suspect.answer != right_answer(&suspect)) {
            log_failure(exam->log, &suspect);
        }
    }
    return true;
}

static bool take_scores(void *context, const char *line, size_t length) {
    examiner *exam = context;
    score scores[2];
    if (!read_scores(line, length, scores, exam->sides)) {
        return false;
    }
    asked_hand hand = {0};
    hand.line = recall_question(exam, hand.cards);
    for (unsigned side = 0; side < exam->sides; side++) {
        rank_hand(exam, side, &hand);
        hand.score = scores[side];
        note_score(exam->numberings[side], &hand);
    }
    return true;
}

static trial_result examine(examiner *exam, question_series questions) {
    const trial *plan = exam->plan;
    const bool by_scores = plan->protocol == PROTOCOL_SCORES;
    exam->asked = exam->answered = questions;
    trial_result result = {.lines = questions.total};
    result.exchange = run_exchange(&(exchange){plan->command, questions.total, plan->patience, exam,
                                               ask, by_scores ? take_scores : take_verdicts});
    if (result.exchange.answers < questions.total) {
        result.unanswered_cards = next_question(&exam->answered, result.unanswered);
    }
    for (unsigned side = 0; by_scores && side < exam->sides; side++) {
        result.higher_wins[side] = check_numbering(exam->numberings[side], exam->log);
    }
    return result;
}

trial_result run_trial(const trial *plan, failure_log *log) {
    const deal_shape shape = plan->shape;
    const bool by_scores = plan->protocol == PROTOCOL_SCORES;
    const bool enumerates = by_scores && hand_width(shape) <= MOST_CARDS_TO_ENUMERATE;
    const edge_cases edges = enumerates ? (edge_cases){0} : make_edge_cases(shape);
    bool has_memory = enumerates || edges.cards != NULL;

    examiner exam = {.plan = plan, .log = log, .sides = side_count(shape)};
    for (unsigned side = 0; side < exam.sides; side++) {
        exam.scorings[side] = scoring_of(shape, (hr_side)side);
        exam.numberings[side] = by_scores ? new_numbering((hr_side)side) : NULL;
        has_memory &= !by_scores || exam.numberings[side] != NULL;
    }

    trial_result result = {.exchange = {.trouble = TROUBLE_SYSTEM, .code = ENOMEM}};
    if (has_memory) {
        const size_t hands = by_scores ? 1 : 2;
        result =
            examine(&exam, enumerates ? every_hand(shape)
                                      : edges_then_deals(&edges, hands, plan->seed, plan->deals));
        result.edge_cases = edges.rows;
    }
    free(edges.cards);
    free(exam.numberings[HR_SIDE_HIGH]);
    free(exam.numberings[HR_SIDE_LOW]);
    return result;
}
