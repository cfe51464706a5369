/* A stretch of a history's text, which the readers consume from the front. Each take_* call moves
 * past what it matches, and otherwise returns false and leaves the span alone. */
#pragma once

#include "lib/core/text.h"
#include "rows/source/same_bytes.h"

#include <string.h>

typedef struct {
    const char *at, *end;
} span;

static inline span span_of(const char *string) {
    return (span){string, string + strlen(string)};
}

static inline size_t span_length(span text) {
    return (size_t)(text.end - text.at);
}

static inline bool is_empty(span text) {
    return text.at == text.end;
}

static inline bool take_span(span *text, span words) {
    const size_t length = span_length(words);
    const bool matches = span_length(*text) >= length && memcmp(text->at, words.at, length) == 0;
    text->at += matches ? length : 0;
    return matches;
}

static inline bool take(span *text, const char *words) {
    return take_span(text, span_of(words));
}

static inline bool starts_with(span text, const char *words) {
    return take(&text, words);
}

static inline bool spans_match(span one, span other) {
    return span_length(one) == span_length(other) && same_bytes(one.at, other.at, span_length(one));
}

static inline bool equals(span text, const char *words) {
    return spans_match(text, span_of(words));
}

/* The same from the back. */
static inline bool drop_ending(span *text, const char *words) {
    const size_t length = strlen(words);
    const bool matches =
        span_length(*text) >= length && memcmp(text->end - length, words, length) == 0;
    text->end -= matches ? length : 0;
    return matches;
}

/* NULL if the byte is not there. */
static inline const char *find_byte(span text, char byte) {
    return memchr(text.at, byte, span_length(text));
}

static inline const char *find_last_byte(span text, char byte) {
    while (text.end > text.at) {
        if (*--text.end == byte) {
            return text.end;
        }
    }
    return NULL;
}

static inline bool is_space(char byte) {
    return (uint8_t)byte <= ' ' && (byte == ' ' || (byte >= '\t' && byte <= '\r'));
}

static inline span trimmed(span text) {
    while (text.at < text.end && is_space(text.end[-1])) {
        text.end--;
    }
    while (text.at < text.end && is_space(*text.at)) {
        text.at++;
    }
    return text;
}

/* The next line, without the spaces around it. */
static inline span take_line(span *text) {
    const char *feed = find_byte(*text, '\n');
    const span taken = {text->at, feed != NULL ? feed : text->end};
    text->at = taken.end + (feed != NULL);
    return trimmed(taken);
}

/* A number of up to nine digits. */
static inline bool take_number(span *text, unsigned *number) {
    const char *start = text->at;
    for (*number = 0; text->at < text->end && text->at < start + 9 && hr_is_digit(*text->at);) {
        *number = 10 * *number + (unsigned)(*text->at++ - '0');
    }
    return text->at > start;
}

/* Moves past the first place where the words stand. */
bool skip_past(span *text, const char *words);

static inline bool contains(span text, const char *words) {
    return skip_past(&text, words);
}

/* As take and contains, in any letter case. The words must be in lower case. */
static inline bool take_in_any_case(span *text, const char *words) {
    const char *at = text->at;
    for (; *words != '\0'; words++, at++) {
        if (at == text->end || (*words >= 'a' ? *at | 0x20 : *at) != *words) {
            return false;
        }
    }
    text->at = at;
    return true;
}

bool contains_in_any_case(span text, const char *words);

bool has_digit(span text);
