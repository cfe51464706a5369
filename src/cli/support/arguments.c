#include "cli/support/arguments.h"

#include "cli/os/process.h"
#include "cli/support/report.h"
#include "lib/text/tokenizer.h"

#include <inttypes.h>
#include <string.h>

static size_t find_flag(const command *of, const char *name, size_t length) {
    for (size_t i = 0; i < MAX_FLAGS && of->flags[i] != NULL; i++) {
        if (strlen(of->flags[i]->name) == length && memcmp(of->flags[i]->name, name, length) == 0) {
            return i;
        }
    }
    fail_usage("%s has no flag '%s'", of->name, hr_quote(name, length).text);
}

/* MAX_REPEATABLE if the flag is not among them. */
static size_t find_repeatable(const command *of, const flag *which) {
    size_t i = 0;
    while (i < MAX_REPEATABLE && of->repeatable[i] != which) {
        i++;
    }
    return i;
}

static void store_value(arguments *args, size_t at, const char *value) {
    const size_t list = find_repeatable(args->command, args->command->flags[at]);
    if (list < MAX_REPEATABLE) {
        flag_values *values = &args->repeats[list];
        if (values->count == MAX_REPEATS) {
            fail_usage("%s can be given at most %d times", args->command->flags[at]->name,
                       MAX_REPEATS);
        }
        values->at[values->count++] = value;
    } else if (args->values[at] != NULL && strcmp(args->values[at], value) != 0) {
        fail_usage("%s is given twice, with different values", args->command->flags[at]->name);
    }
    args->values[at] = value;
}

/* Only in the names of files, as a range may hold a `*` too. */
static void expand_wildcards(arguments *args) {
    if (args->command->operands != NULL && strstr(args->command->operands, "FILE") != NULL) {
        args->operands = os_expand_wildcards(args->operands, &args->operand_count);
        if (args->operands == NULL) {
            fail_out_of_memory();
        }
    }
}

arguments parse_arguments(const command *of, int count, const char **words) {
    arguments args = {.command = of, .operands = words};
    bool only_operands = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            words[args.operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            return (arguments){.command = of, .asks_for_help = true};
        } else {
            const size_t length = strcspn(word, "=");
            const size_t at = find_flag(of, word, length);
            const flag *found = of->flags[at];
            const bool attached = word[length] == '=';
            if (found->value == NULL && attached) {
                fail_usage("%s takes no value", found->name);
            }
            if (found->value != NULL && !attached && i + 1 == count) {
                fail_usage("%s needs a value: %s", found->name, found->value);
            }
            const char *value = found->value == NULL ? ""
                                : attached           ? word + length + 1
                                                     : words[++i];
            store_value(&args, at, value);
        }
    }
    if (of->operands == NULL && args.operand_count > 0) {
        fail_usage("%s takes only flags, not '%s'", of->name, quoted(words[0]).text);
    }
    expand_wildcards(&args);
    return args;
}

const char *flag_text(const arguments *args, const flag *which) {
    for (size_t i = 0; i < MAX_FLAGS; i++) {
        if (args->command->flags[i] == which) {
            return args->values[i];
        }
    }
    return NULL;
}

bool has_flag(const command *of, const flag *which) {
    size_t at = 0;
    while (at < MAX_FLAGS && of->flags[at] != which) {
        at++;
    }
    return at < MAX_FLAGS;
}

bool flag_given(const arguments *args, const flag *which) {
    return flag_text(args, which) != NULL;
}

const flag_values *flag_texts(const arguments *args, const flag *which) {
    static const flag_values none;
    const size_t list = find_repeatable(args->command, which);
    return list < MAX_REPEATABLE ? &args->repeats[list] : &none;
}

uint64_t flag_number(const arguments *args, const flag *which, uint64_t least, uint64_t most,
                     uint64_t otherwise) {
    const char *text = flag_text(args, which);
    uint64_t value = otherwise;
    /* A point may be a thousands separator, as in 10.000. */
    if (text != NULL &&
        (strchr(text, '.') != NULL || hr_word_number(text, strlen(text), &value) != HR_NUMBER ||
         value < least || value > most)) {
        fail_usage("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", which->name,
                   least, most, quoted(text).text);
    }
    return value;
}

unsigned flag_choice(const arguments *args, const flag *which) {
    const char *text = flag_text(args, which);
    if (text == NULL) {
        return 0;
    }
    const char *choice = which->value;
    for (unsigned place = 0; *choice != '\0'; place++) {
        const size_t length = strcspn(choice, "|");
        if (strlen(text) == length && memcmp(text, choice, length) == 0) {
            return place;
        }
        choice += length + (choice[length] == '|');
    }
    fail_usage("%s takes %s, not '%s'", which->name, which->value, quoted(text).text);
}

void refuse_together(const arguments *args, const flag *one, const flag *other) {
    if (flag_given(args, one) && flag_given(args, other)) {
        fail_usage("%s and %s cannot be used together", one->name, other->name);
    }
}

void refuse_flags(const arguments *args, const flag *const *flags, size_t count,
                  const char *reason) {
    for (size_t i = 0; i < count; i++) {
        if (flag_given(args, flags[i])) {
            fail_usage("%s %s", flags[i]->name, reason);
        }
    }
}
