/* Linked into every C and C++ program. Started by hand, the program behaves as it always did. */
#include "server.c"

static struct words *words;
static long argument_count;
const char *duipai_seed;

/* std::ios_base::Init::Init(). Called before the fork, it sets the streams up for all runs. */
extern void _ZNSt8ios_base4InitC1Ev(void *) __attribute__((weak));
extern void _ZNSt8ios_base4InitD1Ev(void *) __attribute__((weak));
static int streams_token;

/* The last Init to be destroyed flushes cout. */
static void release_streams(void) { _ZNSt8ios_base4InitD1Ev(&streams_token); }

/* 101 is the first priority open to programs, and this file comes first in the link. */
__attribute__((constructor(101))) static void before_initialisers(void) {
    const char *settings = getenv("DUIPAI_SERVE");
    duipai_seed = getenv("DUIPAI_SEED");
    if (!settings) return;
    int has_no_prologue = getenv("DUIPAI_NO_PROLOGUE") != 0;
    unsetenv("DUIPAI_SERVE");
    if (_ZNSt8ios_base4InitC1Ev && _ZNSt8ios_base4InitD1Ev) {
        _ZNSt8ios_base4InitC1Ev(&streams_token);
        atexit(release_streams);
    }
    words = duipai_serve(settings, &argument_count);
    duipai_seed = words->text;
    if (has_no_prologue) (void)*(volatile char *)words->text;
}

int __real_main(int, char **, char **);

int __wrap_main(int argc, char **argv, char **environment) {
    if (!words) return __real_main(argc, argv, environment);
    return __real_main(argument_count, words->arguments, environment);
}
