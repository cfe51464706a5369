/* The C library could expand wildcards, but in every argument, and `*.txt` would match a.txt2 by
 * its short name. */
#include "cli/os/process.h"

#include "rows/os/files.h"
#include "rows/os/windows/win32.h"
#include "rows/source/buffer.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_letter(wchar_t one, wchar_t other) {
    return CompareStringOrdinal(&one, 1, &other, 1, TRUE) == CSTR_EQUAL;
}

/* After a mismatch, the last `*` takes one more character. */
static bool matches(const wchar_t *pattern, const wchar_t *name) {
    const wchar_t *after_star = NULL;
    const wchar_t *star_end = NULL;
    while (*name != 0) {
        if (*pattern == L'*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == L'?' || (*pattern != 0 && is_same_letter(*pattern, *name))) {
            name += *pattern++ == L'?' && IS_SURROGATE_PAIR(name[0], name[1]) ? 2 : 1;
        } else if (after_star != NULL) {
            pattern = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[wcsspn(pattern, L"*")] == 0;
}

/* A path that is split round its first part with a wildcard. */
typedef struct {
    const char *folder;
    const wchar_t *part;
    const char *rest;
    buffer *found; /* of pointers to paths */
} search;

static void add_matches(const char *path, size_t literal_length, buffer *found);

/* As in a shell, a name that starts with a dot matches only a pattern that does. */
static bool try_name(void *context, const char *name) {
    const search *of = context;
    const bool is_hidden = name[0] == '.' && (of->part[0] != L'.' || name[strspn(name, ".")] == 0);
    wchar_t *wide = to_utf16(name);
    buffer path = {.failed = wide == NULL};
    if (wide != NULL && !is_hidden && matches(of->part, wide)) {
        buffer_format(&path, "%s%s%s", of->folder, name, of->rest);
    }
    of->found->failed |= path.failed;
    if (!path.failed && path.length > 0) {
        add_matches(path.bytes, path.length - strlen(of->rest), of->found);
    }
    buffer_free(&path);
    free(wide);
    return !of->found->failed;
}

static void add_matches(const char *path, size_t literal_length, buffer *found) {
    char *copy = strdup(path);
    size_t start = literal_length + strcspn(path + literal_length, "*?");
    if (copy == NULL) {
        found->failed = true;
    } else if (path[start] == '\0' && os_status_of_path(path, &(os_file_status){0})) {
        buffer_add_bytes(found, &copy, sizeof copy);
        return; // NOLINT(clang-analyzer-unix.Malloc): the list keeps it
    } else if (path[start] != '\0') {
        const size_t end = start + strcspn(path + start, "/\\");
        while (start > 0 && !os_is_separator(path[start - 1])) {
            start--;
        }
        copy[end] = '\0';
        wchar_t *part = to_utf16(copy + start);
        copy[start] = '\0';
        found->failed |= part == NULL;
        if (part != NULL) {
            os_list_folder(copy, try_name, &(search){copy, part, path + end, found});
        }
        free(part);
    }
    free(copy);
}

static int compare_paths(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

const char *const *os_expand_wildcards(const char *const *paths, size_t *count) {
    static const char long_path_mark[] = "\\\\?\\";
    buffer found = {0};
    for (size_t i = 0; i < *count; i++) {
        const size_t before = found.length;
        const size_t mark_length = strlen(long_path_mark);
        const size_t skipped =
            strncmp(paths[i], long_path_mark, mark_length) == 0 ? mark_length : 0;
        if (strpbrk(paths[i] + skipped, "*?") != NULL) {
            add_matches(paths[i], skipped, &found);
        }
        if (found.length > before) {
            qsort(found.bytes + before, (found.length - before) / sizeof *paths, sizeof *paths,
                  compare_paths);
        } else {
            buffer_add_bytes(&found, &paths[i], sizeof *paths);
        }
    }
    *count = found.length / sizeof *paths;
    return found.failed ? NULL : *count > 0 ? (const char *const *)found.bytes : paths;
}
