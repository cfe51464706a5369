#include "check/against/exchange.h"

#include "check/os/child.h"
#include "lib/core/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_SIZE = 1 << 16, LONGEST_ANSWER = 4096 };

typedef struct {
    const exchange *plan;
    exchange_result result;
    double deadline;
    uint64_t asked;
    size_t sent, to_send; /* in `outgoing` */
    size_t received;      /* in `incoming`: the start of a line */
    char outgoing[BUFFER_SIZE], incoming[BUFFER_SIZE];
} conversation;

static void note_progress(conversation *talk) {
    talk->deadline = hr_seconds_now() + talk->plan->timeout;
}

static bool goes_well(const conversation *talk) {
    return talk->result.trouble == TROUBLE_NONE;
}

static void note_trouble(exchange_result *result, trouble_kind trouble, int code) {
    result->trouble = trouble;
    result->code = code;
}

static void send_questions(conversation *talk) {
    const exchange *plan = talk->plan;
    if (talk->sent == talk->to_send) {
        talk->sent = talk->to_send = 0;
        for (; talk->asked < plan->questions && talk->to_send + LONGEST_QUESTION <= BUFFER_SIZE;
             talk->asked++) {
            talk->to_send += plan->ask(plan->context, talk->outgoing + talk->to_send);
            talk->outgoing[talk->to_send++] = '\n';
        }
    }
    const ptrdiff_t written =
        write_to_child(talk->outgoing + talk->sent, talk->to_send - talk->sent);
    if (written > 0) {
        talk->sent += (size_t)written;
        note_progress(talk);
    }
    /* If it has stopped reading, its answers or its exit will say why. */
    if (written < 0 || (talk->sent == talk->to_send && talk->asked == plan->questions)) {
        close_child_input();
    }
}

static bool is_blank(const char *line, size_t length) {
    while (length > 0 && (line[length - 1] == ' ' || line[length - 1] == '\r')) {
        length--;
    }
    return length == 0;
}

static void take_line(conversation *talk, const char *line, size_t length) {
    const exchange *plan = talk->plan;
    const bool is_due = talk->result.answers < plan->questions;
    if (is_due && length <= LONGEST_ANSWER && plan->take(plan->context, line, length)) {
        talk->result.answers++;
    } else if (is_due || length > LONGEST_ANSWER || !is_blank(line, length)) {
        note_trouble(&talk->result, is_due ? TROUBLE_RUBBISH : TROUBLE_TOO_MANY, 0);
        talk->result.line = hr_quote(line, length - (length > 0 && line[length - 1] == '\r'));
    }
}

static void take_whole_lines(conversation *talk) {
    const char *line = talk->incoming;
    const char *end = line + talk->received;
    while (goes_well(talk)) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        if (line_end == NULL) {
            break;
        }
        take_line(talk, line, (size_t)(line_end - line));
        line = line_end + 1;
    }
    talk->received = (size_t)(end - line);
    memmove(talk->incoming, line, talk->received);
    if (goes_well(talk) && talk->received > LONGEST_ANSWER) {
        take_line(talk, talk->incoming, talk->received);
    }
}

/* False if its output has ended. */
static bool receive_answers(conversation *talk) {
    const ptrdiff_t got =
        read_from_child(talk->incoming + talk->received, BUFFER_SIZE - talk->received);
    if (got > 0) {
        const uint64_t before = talk->result.answers;
        talk->received += (size_t)got;
        take_whole_lines(talk);
        if (talk->result.answers > before) {
            note_progress(talk);
        }
    } else if (got < 0) {
        close_child_input();
    }
    return got >= 0;
}

void note_ending(exchange_result *result) {
    const child_ending how = read_child_ending();
    if (how.system_error != 0) {
        note_trouble(result, TROUBLE_SYSTEM, how.system_error);
    } else if (how.code != 0) {
        note_trouble(result, how.has_crashed ? TROUBLE_CRASH : TROUBLE_STATUS, how.code);
    }
}

/* A last line needs no line end, unless a crash cut it short. */
static void judge_ending(conversation *talk) {
    note_ending(&talk->result);
    if (goes_well(talk) && talk->received > 0) {
        take_line(talk, talk->incoming, talk->received);
    }
    if (goes_well(talk) && talk->result.answers < talk->plan->questions) {
        note_trouble(&talk->result, TROUBLE_TOO_FEW, 0);
    }
}

/* Waits for something to do, and does it. False when nothing is left. */
static bool take_a_step(conversation *talk) {
    enum { LONGEST_WAIT_MS = 1000 };
    const double left_ms = (talk->deadline - hr_seconds_now()) * 1000 + 1;
    const double wait_ms = left_ms < 0 ? 0 : left_ms < LONGEST_WAIT_MS ? left_ms : LONGEST_WAIT_MS;
    child_events events;
    if (!wait_for_child(true, (int)wait_ms, &events)) {
        note_trouble(&talk->result, TROUBLE_SYSTEM, errno);
        return false;
    }
    if (events.has_ended) {
        judge_ending(talk);
        return false;
    }
    if (events.can_write) {
        send_questions(talk);
    }
    const bool just_closed = events.can_read && !receive_answers(talk);
    if (goes_well(talk) && !just_closed && hr_seconds_now() > talk->deadline) {
        note_trouble(&talk->result, TROUBLE_TIMEOUT, 0);
    }
    return goes_well(talk);
}

static void converse(conversation *talk) {
    if (!start_child(&(child_program){.command = talk->plan->command})) {
        note_trouble(&talk->result, TROUBLE_SYSTEM, errno);
        return;
    }
    note_progress(talk);
    while (take_a_step(talk)) {
    }
    end_child();
}

exchange_result run_exchange(const exchange *plan) {
    conversation *talk = calloc(1, sizeof *talk);
    if (talk == NULL) {
        return (exchange_result){.trouble = TROUBLE_SYSTEM, .code = ENOMEM};
    }
    talk->plan = plan;
    converse(talk);
    const exchange_result result = talk->result;
    free(talk);
    return result;
}
