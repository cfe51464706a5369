#include "check/against/against.h"

#include "check/against/library.h"
#include "check/against/numbering.h"
#include "check/against/payouts.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    const against_plan *plan;
    failure_log *log;
    against_result *result;
    question_series asked, answered;
    unsigned sides;
    hr_scoring scorings[2];
    numbering *numberings[2]; /* for scores */
    asked_hand firsts[2];     /* of a saved pair of scores, by side */
} answer_checker;

static size_t ask(void *context, char line[LONGEST_QUESTION]) {
    answer_checker *checker = context;
    return spell_next_question(&checker->asked, line);
}

/* Stores the row that is being answered, and returns its line. */
static uint64_t recall_question(answer_checker *checker, hr_card *row) {
    next_questions(&checker->answered, row, 1);
    note_lines_done(checker->plan, checker->answered.taken, checker->answered.counts.total);
    return checker->answered.taken;
}

static void rank_hand(const answer_checker *checker, unsigned side, asked_hand *hand) {
    hand->rank = rank_on(checker->plan->kernel, &checker->scorings[side], hand->cards);
}

static void judge_pair(answer_checker *checker, const wrong_answer *suspect) {
    if (suspect->answer != right_answer(suspect)) {
        log_failure(checker->log, suspect);
    }
}

static bool take_verdicts(void *context, const char *line, size_t length) {
    answer_checker *checker = context;
    hr_verdict verdicts[2];
    if (!read_verdicts(line, length, verdicts, checker->sides)) {
        return false;
    }
    hr_card pair[HR_MAX_PAIR_CARDS + ROW_SLACK];
    wrong_answer suspect = {0};
    suspect.black.line = suspect.white.line = recall_question(checker, pair);
    copy_hand(checker->plan->scoring, pair, 0, suspect.black.cards);
    copy_hand(checker->plan->scoring, pair, 1, suspect.white.cards);
    for (unsigned side = 0; side < checker->sides; side++) {
        rank_hand(checker, side, &suspect.black);
        rank_hand(checker, side, &suspect.white);
        suspect.side = (hr_side)side;
        suspect.answer = verdicts[side];
        judge_pair(checker, &suspect);
    }
    return true;
}

/* Two scores alone cannot show whether higher or lower wins, so a replay learns that from its
 * calibration rows before it judges the saved pairs. */
static void judge_replayed(answer_checker *checker, unsigned side, const asked_hand *hand) {
    const uint64_t calibration_rows = checker->asked.counts.calibration_rows;
    bool *higher_wins = &checker->result->higher_wins[side];
    if (hand->line <= calibration_rows) {
        note_score(checker->numberings[side], hand);
        *higher_wins = higher_numbers_win(checker->numberings[side]);
    } else if ((hand->line - calibration_rows) % 2 == 1) {
        checker->firsts[side] = *hand;
    } else {
        const asked_hand *first = &checker->firsts[side];
        const hr_verdict answer = verdict_by_scores(&first->score, &hand->score, *higher_wins);
        judge_pair(checker, &(wrong_answer){(hr_side)side, *first, *hand, answer});
    }
}

static void judge_scores(answer_checker *checker, const hr_card *row, uint64_t line,
                         const score *scores) {
    asked_hand hand = {.line = line};
    memcpy(hand.cards, row, hand_width(checker->plan->scoring));
    for (unsigned side = 0; side < checker->sides; side++) {
        rank_hand(checker, side, &hand);
        hand.score = scores[side];
        if (checker->plan->replay != NULL) {
            judge_replayed(checker, side, &hand);
        } else {
            note_score(checker->numberings[side], &hand);
        }
    }
}

static bool take_scores(void *context, const char *line, size_t length) {
    answer_checker *checker = context;
    score scores[2];
    if (!read_scores(line, length, scores, checker->sides)) {
        return false;
    }
    hr_card row[HR_MAX_CARDS + ROW_SLACK];
    const uint64_t line_number = recall_question(checker, row);
    judge_scores(checker, row, line_number, scores);
    return true;
}

/* The equivalent of take_scores for a batch of a library's numbers. */
static void take_numbers(void *context, const hr_card *rows, const int64_t *numbers, size_t count,
                         uint64_t first_line) {
    answer_checker *checker = context;
    const against_plan *plan = checker->plan;
    const size_t width = hand_width(plan->scoring);
    if (plan->replay != NULL) {
        for (size_t i = 0; i < count; i++) {
            const score scores[2] = {score_of_number(numbers[i])};
            judge_scores(checker, rows + i * width, first_line + i, scores);
        }
        return;
    }
    hr_rank ranks[CALLS_IN_BATCH];
    plan->kernel->rank->rows(&plan->scoring, rows, count, ranks);
    note_numbers(checker->numberings[HR_SIDE_HIGH], rows, width, ranks, numbers, count, first_line);
    note_lines_done(plan, first_line - 1, checker->asked.counts.total);
}

static exchange_result ask_callback(answer_checker *checker) {
    const against_plan *plan = checker->plan;
    exchange_result result = {0};
    for (; result.answers < checker->asked.counts.total; result.answers++) {
        hr_card row[HR_MAX_CARDS + ROW_SLACK];
        char line[4 * LONGEST_SCORE];
        hr_text answer = hr_text_in(line, sizeof line);
        next_questions(&checker->asked, row, 1);
        if (!plan->callback(plan->context, row, hand_width(plan->scoring), &answer)) {
            result.trouble = TROUBLE_STOPPED;
            break;
        }
        if (answer.length >= sizeof line || !take_scores(checker, line, answer.length)) {
            result.trouble = TROUBLE_RUBBISH;
            result.line = hr_quote(line, strlen(line));
            break;
        }
    }
    return result;
}

static void ask_and_check(answer_checker *checker) {
    const against_plan *plan = checker->plan;
    against_result *result = checker->result;
    const bool by_scores = plan->protocol == PROTOCOL_SCORES;
    checker->answered = checker->asked;
    result->lines = checker->asked.counts;
    if (plan->library != NULL) {
        call_library(plan, &checker->asked, take_numbers, checker, result);
    } else {
        result->exchange =
            plan->callback != NULL
                ? ask_callback(checker)
                : run_exchange(&(exchange){plan->command, result->lines.total, plan->timeout,
                                           checker, ask, by_scores ? take_scores : take_verdicts});
        if (result->exchange.answers < result->lines.total) {
            spell_next_question(&checker->answered, result->unanswered);
        }
    }
    for (unsigned side = 0; by_scores && plan->replay == NULL && side < checker->sides; side++) {
        result->higher_wins[side] = higher_numbers_win(checker->numberings[side]);
        check_numbering(checker->numberings[side], checker->log);
    }
}

static void check_hands(const against_plan *plan, failure_log *log, against_result *result) {
    const bool by_scores = plan->protocol == PROTOCOL_SCORES;
    answer_checker checker = {
        .plan = plan,
        .log = log,
        .result = result,
        .asked = {.scoring = plan->scoring, .hands = by_scores ? 1 : 2, .seed = plan->seed},
        .sides = hr_count_sides(rules_in(plan->scoring))};
    bool has_memory = plan->replay != NULL
                          ? repeat_questions(&checker.asked, plan->replay)
                          : choose_questions(&checker.asked, plan->exhaustive, plan->deals);
    for (unsigned side = 0; side < checker.sides; side++) {
        checker.scorings[side] = on_side(plan->scoring, (hr_side)side);
        checker.numberings[side] = by_scores ? new_numbering((hr_side)side) : NULL;
        has_memory &= !by_scores || checker.numberings[side] != NULL;
    }
    if (has_memory) {
        ask_and_check(&checker);
    } else {
        result->exchange = (exchange_result){.trouble = TROUBLE_SYSTEM, .code = ENOMEM};
    }
    free_questions(&checker.asked);
    free(checker.numberings[HR_SIDE_HIGH]);
    free(checker.numberings[HR_SIDE_LOW]);
}

against_result check_against(const against_plan *plan, failure_log *log) {
    against_result result = {0};
    log->scoring = plan->scoring;
    log->protocol = plan->protocol;
    log->sends_numbers = plan->command == NULL && hr_count_jokers(rules_in(plan->scoring)) > 1;
    (plan->protocol == PROTOCOL_SHOWDOWN ? check_payouts : check_hands)(plan, log, &result);
    name_causes(log);
    return result;
}
