#include "lib/core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

hr_text hr_text_in(char *bytes, size_t size) {
    if (bytes == NULL) {
        size = 0;
    }
    if (size > 0) {
        bytes[0] = '\0';
    }
    return (hr_text){bytes, size, 0};
}

void hr_text_add_bytes(hr_text *text, const char *bytes, size_t length) {
    if (text->length + 1 < text->size) {
        const size_t room = text->size - 1 - text->length;
        const size_t fits = length < room ? length : room;
        memcpy(text->bytes + text->length, bytes, fits);
        text->bytes[text->length + fits] = '\0';
    }
    text->length += length;
}

void hr_text_add(hr_text *text, const char *string) {
    hr_text_add_bytes(text, string, strlen(string));
}

void hr_text_format(hr_text *text, const char *format, ...) {
    const size_t room = text->length < text->size ? text->size - text->length : 0;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(room ? text->bytes + text->length : NULL, room, format, arguments);
    va_end(arguments);
    text->length += length > 0 ? (size_t)length : 0;
}

size_t hr_utf8_decode(const char *bytes, size_t length, uint32_t *code_point) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)bytes[0];
    *code_point = lead < 0x80 ? lead : HR_NOT_UTF8;
    const size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || size > length) {
        return 1;
    }
    uint32_t value = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (((uint8_t)bytes[i] & 0xC0) != 0x80) {
            return 1;
        }
        value = value << 6 | ((uint8_t)bytes[i] & 0x3F);
    }
    if (value < smallest[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) {
        return 1;
    }
    *code_point = value;
    return size;
}

size_t hr_count_characters(const char *bytes, size_t length) {
    size_t characters = 0;
    uint32_t code_point = 0;
    for (size_t at = 0; at < length; characters++) {
        at += hr_utf8_decode(bytes + at, length - at, &code_point);
    }
    return characters;
}

size_t hr_skip_characters(const char *bytes, size_t length, size_t characters) {
    size_t at = 0;
    uint32_t code_point = 0;
    for (; at < length && characters > 0; characters--) {
        at += hr_utf8_decode(bytes + at, length - at, &code_point);
    }
    return at;
}

/* Controls, and the marks that are invisible or reorder the text around them. */
static bool needs_escape(uint32_t c) {
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0xAD || c == 0x61C ||
           (c >= 0x200B && c <= 0x200F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2060 && c <= 0x206F) || c == 0xFEFF;
}

void hr_text_add_escaped(hr_text *text, const char *bytes, size_t length, size_t characters) {
    const size_t longest_escape_and_dots = sizeof "\\u0000...";
    size_t at = 0;
    for (; at < length && characters > 0 && text->length + longest_escape_and_dots <= text->size;
         characters--) {
        uint32_t c = 0;
        const size_t size = hr_utf8_decode(bytes + at, length - at, &c);
        if (c == '\t') {
            hr_text_add(text, "\\t");
        } else if (c == HR_NOT_UTF8 || (size == 1 && needs_escape(c))) {
            hr_text_format(text, "\\x%02x", (uint8_t)bytes[at]);
        } else if (needs_escape(c)) {
            hr_text_format(text, "\\u%04x", (unsigned)c);
        } else {
            hr_text_add_bytes(text, bytes + at, size);
        }
        at += size;
    }
    if (at < length) {
        hr_text_add(text, "...");
    }
}

hr_quoted hr_quote(const char *bytes, size_t length) {
    hr_quoted quoted;
    hr_text text = hr_text_in(quoted.text, sizeof quoted.text);
    hr_text_add_escaped(&text, bytes, length, 32);
    return quoted;
}
