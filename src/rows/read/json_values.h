/* Nested JSON values, and the dotted paths that name them. */
#pragma once

#include "rows/read/cells.h"

/* Narrows a JSON value to the one within it that a path such as "seats.0" names. False if there is
 * none. */
bool follow_path(const char *text, const char *path, cell *value);

/* Goes through the items of an array or the members of an object, whose brackets `rest` includes at
 * first. An item's key is empty. */
bool next_nested(const char *text, cell *rest, cell *key, cell *value);

/* A member's key, or an item's index. */
void name_nested(const char *text, cell key, size_t index, char name[MAX_NAME_BYTES]);
