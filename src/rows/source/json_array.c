/* Turns a JSON array into JSON Lines as it is read. The reader of rows checks the elements. */
#include "rows/source/source.h"

#include <inttypes.h>

enum { OUTSIDE, AT_START, AFTER_COMMA, AFTER_ELEMENT, IN_ELEMENT, IN_INDENT, IN_STRING, IN_ESCAPE };

static const bool is_special[256] = {['"'] = true, ['\\'] = true, ['{'] = true,  ['}'] = true,
                                     ['['] = true, [']'] = true,  ['\r'] = true, ['\n'] = true};

static bool is_space(char c) {
    return c == ' ' || c == '\t' || hr_ends_line(c);
}

/* Takes a byte that is in no element, and is no space. Returns what is wrong, or NULL. */
static const char *step_between(json_splitter *json, char c) {
    const int place = json->place;
    json->place = place == OUTSIDE ? AT_START : c == ']' ? OUTSIDE : AFTER_COMMA;
    if (place == OUTSIDE) {
        return c == '[' ? NULL : "is followed by other text after";
    }
    if (place == AFTER_ELEMENT) {
        return c == ',' || c == ']' ? NULL : "lacks a comma after";
    }
    return place == AT_START && c == ']' ? NULL : "lacks a value after";
}

static const char *step_in_string(json_splitter *json, char c, char **to) {
    if (hr_ends_line(c)) {
        return "has a line break inside a string in";
    }
    *(*to)++ = c;
    const int next = c == '"' ? IN_ELEMENT : c == '\\' ? IN_ESCAPE : IN_STRING;
    json->place = json->place == IN_ESCAPE ? IN_STRING : next;
    return NULL;
}

/* Takes a byte outside strings. Adds at most one to the lines, or two if it ends an element. */
static const char *step(json_splitter *json, char c, char **to) {
    if (json->place == IN_ELEMENT ? hr_ends_line(c) : is_space(c)) {
        json->place = json->place == IN_ELEMENT ? IN_INDENT : json->place;
        return NULL;
    }
    const bool closes = c == '}' || c == ']';
    const bool is_between = json->place == OUTSIDE || json->place == AFTER_ELEMENT ||
                            (json->depth == 0 && (closes || c == ','));
    if (!is_between) {
        *(*to)++ = c;
        json->place = c == '"' ? IN_STRING : IN_ELEMENT;
        json->depth += (uint64_t)((c == '{' || c == '[') - closes);
    }
    if (json->place >= IN_ELEMENT && json->depth == 0 && (closes || is_between)) {
        *(*to)++ = '\n';
        json->elements++;
        json->place = AFTER_ELEMENT;
    }
    return is_between ? step_between(json, c) : NULL;
}

/* The error is deferred until the elements before it, if any, have been processed. */
static bool end_early(source *input, const char *flaw, failure *why) {
    const uint64_t elements = input->json.elements;
    const bool is_inside = input->json.place >= IN_ELEMENT;
    const char *cut = is_inside ? "is cut short in" : "is cut short after";
    input->ended = true;
    fail_input(elements > 0 ? &input->at_end : why, FAILURE_DATA, HR_HINT_NONE,
               "the JSON array %s element %" PRIu64, flaw != NULL ? flaw : cut,
               elements + is_inside);
    return elements > 0;
}

static bool split(source *input, size_t from, failure *why) {
    buffer *ahead = &input->ahead;
    json_splitter json = input->json; /* a local copy, which writes to `to` cannot alias */
    char *const start = buffer_reserve(&json.lines, 2 * (ahead->length - from));
    if (start == NULL) {
        return fail_no_memory(why);
    }
    char *to = start;
    const char *flaw = NULL;
    const char *const end = ahead->bytes + ahead->length;
    for (const char *at = ahead->bytes + from; at < end && flaw == NULL;) {
        flaw =
            json.place >= IN_STRING ? step_in_string(&json, *at++, &to) : step(&json, *at++, &to);
        if (json.depth > 0 && (json.place == IN_ELEMENT || json.place == IN_STRING)) {
            while (at < end && !is_special[(uint8_t)*at]) {
                *to++ = *at++;
            }
        }
    }
    /* An element waits until it is whole, unless it is already too long to be a row. */
    const size_t ended = hr_whole_lines_length(start, (size_t)(to - start));
    const size_t whole = ended > 0 ? json.lines.length + ended : 0;
    json.lines.length += (size_t)(to - start);
    const size_t given =
        json.lines.length - whole > MAX_TABLE_LINE_BYTES ? json.lines.length : whole;
    ahead->length = from;
    buffer_add_bytes(ahead, json.lines.bytes, given);
    buffer_drop_front(&json.lines, given);
    input->json = json;
    const bool is_ok = flaw == NULL && (!input->ended || json.place == OUTSIDE);
    return (!ahead->failed || fail_no_memory(why)) && (is_ok || end_early(input, flaw, why));
}

bool source_split_json_array(source *input, failure *why) {
    const char *text = "";
    for (size_t at = 0, length = 0, matched = 0; matched < 3; at++) {
        /* A co-process may be waiting for the answer to a blank line. */
        const bool must_answer = matched == 0 && at > 0 && at == length &&
                                 hr_ends_line(text[at - 1]) && input->is_stream &&
                                 !source_is_ready(input);
        if (at == length && !must_answer &&
            (text = source_peek(input, at + 1, &length, why)) == NULL) {
            return false;
        }
        if (at == length || at > MAX_TABLE_LINE_BYTES) {
            return true;
        }
        if (text[at] == "[{\""[matched] || (matched == 2 && text[at] == '}')) {
            matched++;
        } else if (!is_space(text[at])) {
            return true;
        }
    }
    input->unread = input->is_stream ? 0 : input->size - input->position;
    input->is_stream = input->is_json_array = true;
    input->filter = split;
    return input->unread > 0 || split(input, 0, why);
}
