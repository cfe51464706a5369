/* UTF-16 to UTF-8. Windows has no iconv, and other systems need not have its converters. */
#pragma once

#include "rows/source/buffer.h"

/* Moves the characters of `from` to the end of `to`. An unfinished one stays, unless the text has
 * ended. Broken text becomes U+FFFD, which is no card. False if there is no memory. */
bool decode_utf16(buffer *from, bool is_big_endian, bool has_ended, buffer *to);

/* Writes up to four bytes, and returns their number. */
size_t put_utf8(uint32_t c, char *out);
