/* Linked into Rust programs. Started by hand, the program behaves as it always did.
 *
 * Rust takes its arguments from glibc's start-up, not from `main`. By that call a dynamically
 * linked glibc has set itself up, so the server can go before it.
 */
#include "server.c"

#ifndef __GLIBC__
#error "This way in needs glibc."
#endif

int __real___libc_start_main(void *, int, char **, void *, void *, void *, void *);

int __wrap___libc_start_main(void *main, int argc, char **argv, void *a, void *b, void *c, void *d) {
    const char *settings = getenv("DUIPAI_SERVE");
    long count = argc;
    if (settings) {
        unsetenv("DUIPAI_SERVE");
        argv = duipai_serve(settings, &count)->arguments;
    }
    return __real___libc_start_main(main, count, argv, a, b, c, d);
}
