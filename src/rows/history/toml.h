/* As much of TOML as PHH uses: keys with scalars, strings and flat arrays. Other values are passed
 * over whole. */
#pragma once

#include "rows/history/span.h"

/* Takes spaces, line ends and comments. */
void skip_toml_space(span *text);

/* Takes a line such as "[name]". */
bool take_toml_table(span *text, span *name);

/* Takes "key =". */
bool take_toml_key(span *text, span *key);

/* Takes a value as it is written, with its quotes or brackets. False if it does not end. */
bool take_toml_value(span *text, span *value);

/* Takes the next item of an array, which at first is the whole value. False after the last. */
bool take_toml_item(span *array, span *item);

/* A string without its quotes, or any other value as it is. Escapes stay. */
span toml_content(span value);

/* The same with the escapes decoded. Text that does not fit in `size` bytes is left as it is. */
span decode_toml_string(span value, char *decoded, size_t size);
