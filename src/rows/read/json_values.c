#include "rows/read/json_values.h"

#include <stdio.h>

bool next_nested(const char *text, cell *rest, cell *key, cell *value) {
    const size_t start = rest->start + 1;
    size_t colon = rest->start;
    size_t at = start;
    bool quoted = false;
    for (size_t depth = 0; at + 1 < rest->end && (quoted || depth > 0 || text[at] != ','); at++) {
        quoted ^= text[at] == '"';
        if (quoted) {
            at += text[at] == '\\' && at + 2 < rest->end;
        } else {
            depth += (size_t)(((text[at] | 0x20) == '{') - ((text[at] | 0x20) == '}'));
            colon = depth == 0 && text[at] == ':' ? at : colon;
        }
    }
    *key = (cell){start, colon > start ? colon : start};
    *value = (cell){colon + 1, at};
    rest->start = at;
    return start < rest->end;
}

void name_nested(const char *text, cell key, size_t index, char name[MAX_NAME_BYTES]) {
    if (key.start < key.end) {
        read_name(text, key, HR_JSON, name);
    } else {
        (void)snprintf(name, MAX_NAME_BYTES, "%zu", index);
    }
}

bool follow_path(const char *text, const char *path, cell *value) {
    for (size_t length = 0; *path != '\0'; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        cell rest = trim_cell(text, *value);
        if (rest.start == rest.end || (text[rest.start] | 0x20) != '{') {
            return false;
        }
        char name[MAX_NAME_BYTES] = "";
        for (size_t index = 0; !is_word(path, length, name); index++) {
            cell key;
            if (!next_nested(text, &rest, &key, value)) {
                return false;
            }
            name_nested(text, key, index, name);
        }
    }
    return true;
}
