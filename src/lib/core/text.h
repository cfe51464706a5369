/* Building text in a fixed buffer, and showing users' text safely. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* To GCC, plain `printf` means the system's dialect, which on Windows lacks %zu. */
#ifdef __clang__
#define HR_FORMAT_STYLE printf
#else
#define HR_FORMAT_STYLE gnu_printf
#endif
#define HR_PRINTF(format_index)                                                                    \
    __attribute__((format(HR_FORMAT_STYLE, format_index, (format_index) + 1)))

/* Always ends in a NUL. `length` goes on counting what did not fit, as snprintf's result does. */
typedef struct {
    char *bytes;
    size_t size, length;
} hr_text;

hr_text hr_text_in(char *bytes, size_t size);
void hr_text_add_bytes(hr_text *text, const char *bytes, size_t length);
void hr_text_add(hr_text *text, const char *string);
void hr_text_format(hr_text *text, const char *format, ...) HR_PRINTF(2);

/* Not isdigit, which depends on the locale. */
static inline bool hr_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* What hr_utf8_decode gives for a byte that starts no valid character. */
enum { HR_NOT_UTF8 = 0x110000 };

/* Decodes the character at the start of `length` > 0 bytes, and returns its size. */
size_t hr_utf8_decode(const char *bytes, size_t length, uint32_t *code_point);

size_t hr_count_characters(const char *bytes, size_t length);
/* The bytes that so many characters take, or all that there are. */
size_t hr_skip_characters(const char *bytes, size_t length, size_t characters);

/* Adds at most `characters` characters, then "..." if more remain. Control characters, invisible
 * ones and broken UTF-8 become escapes, so that the text cannot act on a terminal. */
void hr_text_add_escaped(hr_text *text, const char *bytes, size_t length, size_t characters);

/* A short piece of users' text, escaped and cut for a message: hr_quote(word, length).text. */
typedef struct {
    char text[96];
} hr_quoted;
hr_quoted hr_quote(const char *bytes, size_t length);
