#include "rows/write/record.h"

#include <math.h>
#include <string.h>

/* Bytes that are not UTF-8 become U+FFFD. */
static void add_json_string(buffer *out, const char *text) {
    const size_t length = strlen(text);
    size_t copied = 0;
    buffer_add(out, "\"");
    for (size_t at = 0, size = 1; at < length; at += size) {
        uint32_t c = (uint8_t)text[at];
        size = c < 0x80 ? 1 : hr_utf8_decode(text + at, length - at, &c);
        if (c < 0x20 || c == '"' || c == '\\' || (c >= 0x7F && c < 0xA0) || c == HR_NOT_UTF8) {
            buffer_add_bytes(out, text + copied, at - copied);
            buffer_format(out, "\\u%04x", c == HR_NOT_UTF8 ? 0xFFFDU : c);
            copied = at + size;
        }
    }
    buffer_add_bytes(out, text + copied, length - copied);
    buffer_add(out, "\"");
}

bool starts_a_formula(const char *text) {
    return text[0] != '\0' && strchr("=+-@\t\r", text[0]) != NULL && strcmp(text, "-") != 0;
}

static void add_csv_cell(buffer *out, const char *text, char delimiter) {
    const char special[] = {',', ';', '"', '\t', '\r', '\n', delimiter, '\0'};
    const char *quote = strpbrk(text, special) != NULL ? "\"" : "";
    buffer_add(out, quote);
    buffer_add(out, starts_a_formula(text) ? "'" : "");
    for (const char *inner; (inner = strchr(text, '"')) != NULL; text = inner + 1) {
        buffer_add_bytes(out, text, (size_t)(inner - text));
        buffer_add(out, "\"\"");
    }
    buffer_add(out, text);
    buffer_add(out, quote);
}

record start_record(buffer *out, output_format format) {
    if (format == FORMAT_JSONL) {
        buffer_add(out, "{");
    }
    return (record){.out = out, .format = format, .delimiter = format == FORMAT_TEXT ? '\t' : ','};
}

record start_csv_header(buffer *out) {
    return (record){.out = out, .format = FORMAT_CSV, .delimiter = ',', .names_only = true};
}

void end_record(record *to) {
    buffer_add(to->out, to->format == FORMAT_JSONL ? "}\n" : "\n");
}

bool start_field(record *to, const char *name) {
    buffer_add_bytes(to->out, &to->delimiter, to->has_field);
    to->has_field = true;
    if (to->format == FORMAT_JSONL && name != NULL) {
        add_json_string(to->out, name);
        buffer_add(to->out, ":");
    } else if (to->names_only) {
        add_csv_cell(to->out, name != NULL ? name : "", to->delimiter);
    }
    return !to->names_only;
}

void put_text(record *to, const char *name, const char *text) {
    if (!start_field(to, name)) {
        return;
    }
    if (to->format == FORMAT_TEXT) {
        buffer_add(to->out, text != NULL ? text : "-");
    } else if (to->format == FORMAT_CSV) {
        add_csv_cell(to->out, text != NULL ? text : "", to->delimiter);
    } else if (text != NULL) {
        add_json_string(to->out, text);
    } else {
        buffer_add(to->out, "null");
    }
}

void put_number(record *to, const char *name, uint64_t number) {
    if (start_field(to, name)) {
        buffer_add_number(to->out, number);
    }
}

void put_truth(record *to, const char *name, bool truth) {
    if (start_field(to, name)) {
        buffer_add(to->out, truth ? "true" : "false");
    }
}

void put_real(record *to, const char *name, double number, int significant_digits) {
    if (isnan(number)) {
        put_text(to, name, NULL);
    } else if (number == 0 || number == 1) { /* most shares of a pot; printf is slow */
        put_number(to, name, number == 1);
    } else if (start_field(to, name)) {
        buffer_format(to->out, "%.*g", significant_digits, number);
    }
}

/* Gives what printf does, many times faster. A number that is nearly halfway between two results is
 * left to printf, since the product's own rounding could decide it wrongly. */
static void add_fraction(buffer *out, double number, int decimals) {
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    const double scaled = number * scales[decimals];
    const bool is_usual = !signbit(number) && number <= 1;
    uint32_t rounded = is_usual ? (uint32_t)lrint(scaled) : 0;
    if (!is_usual || fabs(scaled - rounded) > 0.499999) {
        buffer_format(out, "%.*f", decimals, number);
        return;
    }
    char digits[] = "0.000000000";
    for (int at = decimals + 1; at > 1; at--, rounded /= 10) {
        digits[at] = (char)('0' + rounded % 10);
    }
    digits[0] = (char)('0' + rounded);
    buffer_add_bytes(out, digits, (size_t)decimals + 2);
}

void put_fixed(record *to, const char *name, double number, int decimals) {
    if (isnan(number)) {
        put_text(to, name, NULL);
    } else if (start_field(to, name)) {
        add_fraction(to->out, number, decimals);
    }
}

static void open_nest(record *to, const char *name, const char *bracket) {
    if (to->format == FORMAT_JSONL) {
        start_field(to, name);
        buffer_add(to->out, bracket);
        to->has_field = false;
    }
}

static void close_nest(record *to, const char *bracket) {
    if (to->format == FORMAT_JSONL) {
        buffer_add(to->out, bracket);
        to->has_field = true;
    }
}

void open_object(record *to, const char *name) {
    open_nest(to, name, "{");
}

void close_object(record *to) {
    close_nest(to, "}");
}

void open_list(record *to, const char *name) {
    open_nest(to, name, "[");
}

void close_list(record *to) {
    close_nest(to, "]");
}
