/* Stands in for `gzip -dc`. Debian's gzip for Windows is a 32-bit program, which Wine for 64 bits
 * cannot run. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <zlib.h>

int main(void) {
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    gzFile input = gzdopen(_fileno(stdin), "rb");
    static char block[1 << 16];
    int got = 0;
    while ((got = gzread(input, block, sizeof block)) > 0 &&
           fwrite(block, 1, (size_t)got, stdout) > 0) {
    }
    return got != 0 || gzclose(input) != Z_OK;
}
