#include "cli/support/common_flags.h"

#include "check/reference/reference.h"
#include "cli/support/report.h"
#include "lib/os/threads.h"

#include <string.h>
#include <strings.h>

const flag game_flag = {"--game", "NAME", "one of the games below"};
const flag threads_flag = {"--threads", "N", "number of threads; default: all the cores available"};
const flag kernel_flag = {"--kernel", "NAME",
                          "the instruction set to use: avx512, avx2, neon, scalar, or\n"
                          "reference (naive); default: the fastest that runs here"};
const flag seed_flag = {"--seed", "S", "random seed; the same seed always gives the same result"};
const flag output_flag = {"-o", "FILE", "write to FILE atomically, instead of standard output"};

void note_unused_format(const arguments *args, const flag *format, const char *used) {
    static const char *const endings[] = {"csv", "jsonl", "npy"};
    const char *path = flag_text(args, &output_flag);
    const char *dot = path != NULL && has_flag(args->command, format) && !flag_given(args, format)
                          ? strrchr(path, '.')
                          : NULL;
    for (size_t i = 0; dot != NULL && i < HR_COUNT_OF(endings); i++) {
        if (strcasecmp(dot + 1, endings[i]) == 0 && strstr(format->value, endings[i]) != NULL &&
            strcmp(used, endings[i]) != 0) {
            report("note: %s is written as %s; for %s, add --format %s", shown_path(path).text,
                   used, endings[i], endings[i]);
        }
    }
}

bool wants_svg(const arguments *args, const flag *format) {
    const char *chosen = flag_text(args, format);
    const char *path = flag_text(args, &output_flag);
    const char *ending = path != NULL ? strrchr(path, '.') : NULL;
    return chosen != NULL ? strcmp(chosen, "svg") == 0
                          : ending != NULL && strcasecmp(ending, ".svg") == 0;
}

hr_game chosen_game(const arguments *args, hr_game otherwise) {
    const char *name = flag_text(args, &game_flag);
    hr_game game = otherwise;
    hr_error error;
    if (name != NULL && hr_parse_game(name, &game, &error) != HR_OK) {
        fail_usage("%s", error.message);
    }
    return game;
}

unsigned chosen_threads(const arguments *args) {
    if (!flag_given(args, &threads_flag)) {
        return hr_usable_cores();
    }
    return (unsigned)flag_number(args, &threads_flag, 1, HR_MAX_THREADS, 1);
}

const hr_kernel *chosen_kernel(const arguments *args) {
    const char *name = flag_text(args, &kernel_flag);
    char names[128];
    hr_text list = hr_text_in(names, sizeof names);
    for (size_t i = 0; kernel_or_reference_at(i) != NULL; i++) {
        const hr_kernel *kernel = kernel_or_reference_at(i);
        if (name == NULL || strcmp(name, kernel->name) == 0) {
            return kernel;
        }
        hr_text_format(&list, "%s%s", i > 0 ? ", " : "", kernel->name);
    }
    fail_usage("kernel '%s' is unknown or cannot run on this processor; the choices are %s",
               quoted(name).text, names);
}
