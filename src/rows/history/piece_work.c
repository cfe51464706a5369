#include "rows/history/piece_work.h"

#include "rows/history/hand_rows.h"
#include "rows/history/settle.h"
#include "rows/history/summary.h"

static span text_of(const piece_work *work) {
    const history_piece *piece = &work->current->piece;
    return (span){work->text.bytes + piece->from, work->text.bytes + piece->to};
}

/* Counts lines from the last notice, which in a log that is read backward stands further down. */
static void locate(piece_work *work, const char *place, located_fault *what) {
    const span text = text_of(work);
    const char *start = text.at + hr_whole_lines_length(text.at, (size_t)(place - text.at));
    if (start >= work->counted_to) {
        work->counted_line +=
            hr_count_line_ends(work->counted_to, (size_t)(start - work->counted_to));
    } else {
        work->counted_line -= hr_count_line_ends(start, (size_t)(work->counted_to - start));
    }
    work->counted_to = start;
    what->fault.offset = (size_t)(place - start);
    locate_fault(what, start, (size_t)(text.end - start), work->counted_line);
}

/* A notice of the whole file has no hand. */
static void add_notice(piece_work *work, notice_kind kind, const played_hand *hand,
                       const hr_fault *fault) {
    history_notice notice = {.kind = kind,
                             .input = input_at(work->inputs, work->current->piece.input)->name,
                             .what.fault = *fault};
    if (hand != NULL) {
        locate(work, hand->place, &notice.what);
        memcpy(notice.hand_id, hr_quote(hand->id.at, span_length(hand->id)).text,
               sizeof notice.hand_id);
    }
    buffer_add_bytes(&work->notices, &notice, sizeof notice);
    work->current->notices++;
}

static void take_bad_hand(piece_work *work, const played_hand *hand) {
    const history_options *options = work->options;
    work->has_stopped = options->on_error == ON_ERROR_STOP && hand->state == HAND_BAD;
    work->totals.bad_hands++;
    if (work->faults++ < MAX_FAULTS_TOLD || work->has_stopped) {
        add_notice(work, NOTICE_BAD, hand, &hand->fault);
    }
    if (options->on_error == ON_ERROR_MARK && options->product == HISTORY_ROWS) {
        add_invalid_row(hand, options->style, &work->output);
    }
}

/* By the name's bytes or as it is shown. PokerNow's "Ann @ k3x" also answers to "Ann". */
static bool is_named(const played_hand *hand, span name, span wanted) {
    char room[SHOWN_TEXT_SIZE];
    span rest = name;
    if (take_span(&rest, wanted)) {
        return is_empty(rest) || (starts_with(rest, " @ ") && strcmp(hand->site, "pokernow") == 0);
    }
    return span_length(wanted) > span_length(name) && spans_match(as_utf8(name, room), wanted);
}

static uint32_t choose_seats(const history_options *options, const played_hand *hand) {
    uint32_t seats = 0;
    if (options->game != NULL && options->game != &hr_games[hand->variant.game]) {
        return 0;
    }
    for (size_t i = 0; i < hand->seat_count; i++) {
        const played_seat *seat = &hand->seats[i];
        const bool is_wanted =
            options->player == NULL || is_named(hand, seat->name, span_of(options->player));
        seats |= (uint32_t)(seat->is_dealt_in && is_wanted) << i;
    }
    return seats;
}

static void take_good_hand(piece_work *work, played_hand *hand, uint32_t seats) {
    const history_product product = work->options->product;
    audit_hand(hand);
    work->totals.audits[hand->audit]++;
    if (product == HISTORY_AUDIT) {
        if (hand->audit == AUDIT_WRONG) {
            hr_fault reason = {.status = HR_OK};
            explain_audit(hand, reason.message, sizeof reason.message);
            add_notice(work, NOTICE_WRONG, hand, &reason);
        }
    } else if (!adjust_for_luck(hand, work->cache)) {
        work->has_stopped = work->lacks_memory = true;
    } else if (product == HISTORY_ROWS) {
        add_hand_rows(hand, seats, work->options->style, &work->output);
    } else if (list_results(hand, seats, &work->output)) {
        work->totals.paid_by_rules += !hand->states_winnings;
    } else {
        work->totals.without_result++;
    }
}

static bool receive_hand(hand_receiver *receiver) {
    piece_work *work = (piece_work *)receiver;
    played_hand *hand = &receiver->hand;
    check_hand(hand);
    const uint32_t seats = hand->state == HAND_GOOD ? choose_seats(work->options, hand) : 0;
    if (seats != 0) {
        take_good_hand(work, hand, seats);
    } else if (hand->state == HAND_GOOD) {
        work->totals.filtered++;
    } else if (hand->state == HAND_CANCELLED) {
        work->totals.cancelled++;
    } else {
        take_bad_hand(work, hand);
    }
    return !work->has_stopped;
}

static void refuse_file(piece_work *work, const char *reason, bool is_no_history) {
    hr_fault fault;
    hr_refuse(&fault, HR_ERROR_SYNTAX, 0, "%s", reason);
    if (is_no_history && input_at(work->inputs, work->current->piece.input)->is_from_folder) {
        add_notice(work, NOTICE_PASSED_OVER, NULL, &fault);
        return;
    }
    add_notice(work, NOTICE_BAD, NULL, &fault);
    work->totals.bad_files++;
    work->has_stopped = work->options->on_error == ON_ERROR_STOP;
}

static void take_unread_file(piece_work *work, span text) {
    const unread_file kind = classify_unread_file(text);
    if (!is_empty(trimmed(text))) {
        refuse_file(
            work,
            kind == FILE_OF_TOURNAMENT_RESULTS
                ? "this is a tournament summary, which has no hands"
                : "this is not a hand history that handrank reads; it reads " HISTORY_FORMATS,
            kind != FILE_OF_OTHER_SITE);
    }
}

static void read_each_hand(piece_work *work, const history_format *format, span text) {
    hand_receiver *receiver = &work->receiver;
    const char *at = text.at;
    if (work->current->piece.starts_in_long_hand && !is_empty(text)) {
        at = format->find_hand(text, at + 1);
    }
    for (const char *end = NULL; at < text.end && !work->has_stopped; at = end) {
        end = format->find_hand(text, at + 1);
        if (end - at <= MAX_HAND_BYTES) {
            format->read_hand((span){at, end}, receiver);
        } else {
            start_hand(&receiver->hand, NULL, at);
            refuse_long_hand(&receiver->hand);
            receive_hand(receiver);
        }
    }
}

/* The readers look only for line feeds, so a lone CR becomes one. */
static void unify_line_ends(char *text, size_t length) {
    if (memchr(text, '\r', length) == NULL) {
        return;
    }
    uint8_t has_lone_return = text[length - 1] == '\r';
    for (size_t i = 0; i + 1 < length; i++) {
        has_lone_return |= (text[i] == '\r') & (text[i + 1] != '\n');
    }
    for (size_t i = 0; has_lone_return && i < length; i++) {
        if (text[i] == '\r' && hr_line_end_length(text + i, length - i) == 1) {
            text[i] = '\n';
        }
    }
}

static void work_on_piece(piece_work *work, worked_piece *piece) {
    const history_format *format = piece->piece.format;
    work->current = piece;
    const span text = text_of(work);
    unify_line_ends(work->text.bytes + piece->piece.from, span_length(text));
    piece->lines = hr_count_line_ends(text.at, span_length(text));
    work->faults = 0;
    work->counted_to = text.at;
    work->counted_line = 1;
    if (piece->piece.is_refusal) {
        refuse_file(work, text.at, true);
    } else if (format == NULL) {
        take_unread_file(work, text);
    } else if (format->find_hand != NULL) {
        read_each_hand(work, format, text);
    } else if (span_length(text) > MAX_LOG_BYTES) {
        refuse_file(work, "this log is larger than 256 MiB", false);
    } else {
        format->read_file(text, &work->receiver);
    }
}

void work_on_pieces(piece_work *work) {
    work->receiver.receive = receive_hand;
    work->output.length = work->notices.length = 0;
    work->totals = (history_totals){.filtered = 0};
    worked_piece *pieces = (worked_piece *)work->pieces.bytes;
    for (size_t i = 0; i < work->pieces.length / sizeof *pieces && !work->has_stopped; i++) {
        work_on_piece(work, &pieces[i]);
    }
    work->lacks_memory |=
        work->output.failed || work->notices.failed || work->receiver.scratch.failed;
}

void free_piece_work(void *work) {
    piece_work *self = work;
    buffer_free(&self->receiver.scratch);
    buffer_free(&self->text);
    buffer_free(&self->pieces);
    buffer_free(&self->output);
    buffer_free(&self->notices);
}
