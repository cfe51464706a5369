#include "rows/history/toml.h"

#include "rows/source/utf16.h"

void skip_toml_space(span *text) {
    while (!is_empty(*text) && (is_space(*text->at) || *text->at == '#')) {
        if (*text->at++ == '#') {
            take_line(text);
        }
    }
}

static void skip_blanks(span *text) {
    while (take(text, " ") || take(text, "\t")) {
    }
}

static bool is_quote(char byte) {
    return byte == '\'' || byte == '"';
}

static size_t opening_quotes(span text) {
    return starts_with(text, "'''") || starts_with(text, "\"\"\"") ? 3 : 1;
}

static bool take_string(span *text) {
    const span quotes = {text->at, text->at + opening_quotes(*text)};
    const char quote = *quotes.at;
    for (span rest = {quotes.end, text->end}; !is_empty(rest); rest.at++) {
        if (*rest.at == quote && take_span(&rest, quotes)) {
            *text = rest;
            return true;
        }
        if (*rest.at == '\n' && span_length(quotes) == 1) {
            break;
        }
        rest.at += quote == '"' && *rest.at == '\\' && span_length(rest) > 1;
    }
    return false;
}

static bool is_in_bare_key(char byte) {
    return hr_is_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' ||
           byte == '-' || byte == '.';
}

static bool take_name(span *text, span *name) {
    skip_blanks(text);
    name->at = text->at;
    if (is_empty(*text) || !is_quote(*text->at) || !take_string(text)) {
        while (!is_empty(*text) && is_in_bare_key(*text->at)) {
            text->at++;
        }
    }
    name->end = text->at;
    const bool has_name = !is_empty(*name);
    *name = toml_content(*name);
    skip_blanks(text);
    return has_name;
}

bool take_toml_table(span *text, span *name) {
    span rest = *text;
    if (!take(&rest, "[") || !take_name(&rest, name) || !take(&rest, "]")) {
        return false;
    }
    skip_blanks(&rest);
    const bool ends_line = is_empty(rest) || is_space(*rest.at) || *rest.at == '#';
    text->at = ends_line ? rest.at : text->at;
    return ends_line;
}

bool take_toml_key(span *text, span *key) {
    span rest = *text;
    if (!take_name(&rest, key) || !take(&rest, "=")) {
        return false;
    }
    skip_blanks(&rest);
    *text = rest;
    return true;
}

/* An array or an inline table. A count of the open brackets needs no stack. */
static bool take_nested(span *text) {
    size_t depth = 0;
    do {
        skip_toml_space(text);
        if (is_empty(*text)) {
            return false;
        }
        const char byte = *text->at;
        if (!is_quote(byte)) {
            depth += byte == '[' || byte == '{';
            depth -= byte == ']' || byte == '}';
            text->at++;
        } else if (!take_string(text)) {
            return false;
        }
    } while (depth > 0);
    return true;
}

static bool take_scalar(span *text) {
    const char *start = text->at;
    while (!is_empty(*text) && *text->at != ',' && *text->at != ']' && *text->at != '#' &&
           *text->at != '\n') {
        text->at++;
    }
    return text->at > start;
}

bool take_toml_value(span *text, span *value) {
    span rest = *text;
    if (is_empty(rest) || !(is_quote(*rest.at)                   ? take_string(&rest)
                            : *rest.at == '[' || *rest.at == '{' ? take_nested(&rest)
                                                                 : take_scalar(&rest))) {
        return false;
    }
    *value = trimmed((span){text->at, rest.at});
    *text = rest;
    return true;
}

bool take_toml_item(span *array, span *item) {
    skip_toml_space(array);
    if (!take(array, "[") && !take(array, ",")) {
        return false;
    }
    skip_toml_space(array);
    return take_toml_value(array, item);
}

span toml_content(span value) {
    const size_t quotes = is_empty(value) || !is_quote(*value.at) ? 0 : opening_quotes(value);
    return span_length(value) >= 2 * quotes ? (span){value.at + quotes, value.end - quotes} : value;
}

static uint32_t take_hexadecimal(span *text, size_t digits) {
    uint32_t number = 0;
    for (; digits > 0 && !is_empty(*text); digits--, text->at++) {
        number = 16 * number + ((unsigned)*text->at & 15U) + (*text->at > '9' ? 9 : 0);
    }
    return number;
}

/* Takes what follows a backslash, and writes up to four bytes of UTF-8. */
static char *decode_escape(span *text, char *to) {
    static const char letters[] = "btnfre";
    const char letter = *text->at++;
    const char *control = memchr(letters, letter, sizeof letters - 1);
    if (letter != 'u' && letter != 'U') {
        *to = control != NULL ? "\b\t\n\f\r\x1B"[control - letters] : letter;
        return to + 1;
    }
    return to + put_utf8(take_hexadecimal(text, letter == 'u' ? 4 : 8), to);
}

span decode_toml_string(span value, char *decoded, size_t size) {
    const span content = toml_content(value);
    if (!starts_with(value, "\"") || find_byte(content, '\\') == NULL) {
        return content;
    }
    size_t length = 0;
    for (span rest = content; !is_empty(rest);) {
        char bytes[4] = {*rest.at++};
        const size_t count =
            bytes[0] == '\\' && !is_empty(rest) ? (size_t)(decode_escape(&rest, bytes) - bytes) : 1;
        if (length + count > size) {
            return content;
        }
        memcpy(decoded + length, bytes, count);
        length += count;
    }
    return (span){decoded, decoded + length};
}
