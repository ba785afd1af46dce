/* Keeps a program that reopens stdin or stdout on a named file on the streams that it was given.
 * Done at link time, this works however the program puts the name together.
 */
#include "hook.h"
#include <stdio.h>
#include <string.h>

DECLARE_REAL(FILE *, freopen, (const char *, const char *, FILE *));

static int is_input(const char *name) {
    size_t length = strlen(name);
    return length > 3 && !strcmp(name + length - 3, ".in");
}

/* A second name, or one that comes after some output, is another file: a log, or an answer. */
static int is_the_output(const char *name) {
    static char *first; /* not an array, which would move the program's own */
    if (!first && ftell(stdout) <= 0) first = strdup(name);
    if (!first) return 0;
    if (!strcmp(first, name)) return 1;
    /* A generator that makes several inputs must be seen to, so the first gets its file too. */
    FILE *mark = is_input(first) && is_input(name) ? fopen(first, "w") : 0;
    if (mark) fputc('\n', mark), fclose(mark);
    return 0;
}

HOOK(FILE *, freopen, (const char *name, const char *mode, FILE *stream)) {
    const char *device = "/dev/", *rest = name;
    while (rest && *device && *rest == *device) rest++, device++;
    if (!name || !*device || !(stream == stdin || (stream == stdout && is_the_output(name))))
        return REAL(freopen)(name, mode, stream);
    if (stream == stdin) rewind(stream);
    return stream;
}
