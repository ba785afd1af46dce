/* Linked into C and C++ generators: the tape of random draws.
 * fuzz/inputs/tape.py describes the tape. duipai_draws.py does the same for Python.
 */
#include "hook.h"
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "callers.h"

typedef uint64_t u64;
extern const char *duipai_seed;

struct draw { u64 site, bound, value; };
enum {
    SITES = 1 << 12, /* the most call sites, which is the size of their hash table */
    /* An edited tape can make a generator loop for ever. So it is stopped after four times as
     * many draws as the tape has, and this many more. */
    SPARE_DRAWS = 20000,
    MOST_DRAWS = 4000000, /* the limit with an empty tape. Their trace takes 96 MB */
};
enum { TOO_MANY_DRAWS = 99 }; /* the exit status at any of those limits */

int duipai_taping; /* draws.h sets this to 0 while a distribution consults its engine */
static struct draw *tape, *trace;
static size_t tape_size, trace_size, most_draws, *next_at_site;
static struct site { u64 key; size_t next; } *sites; /* places count from 1; 0 is the end */

static struct site *find_site(u64 key) {
    for (size_t step = 0; step < SITES; step++) {
        struct site *site = &sites[(key + step) % SITES];
        if (!site->key) site->key = key;
        if (site->key == key) return site;
    }
    _Exit(TOO_MANY_DRAWS);
}

BEFORE_MAIN(102) static void read_tape(void) {
    if (!duipai_seed || fseek(stdin, 0, SEEK_END) || ftell(stdin) <= 0) return;
    size_t size = ftell(stdin) / sizeof *tape; /* the first entry only marks a tape */
    make_binary(0);
    rewind(stdin);
    tape = malloc(size * sizeof *tape);
    tape_size = fread(tape, sizeof *tape, size, stdin);
    most_draws = tape_size > 1 ? 4 * tape_size + SPARE_DRAWS : MOST_DRAWS;
    next_at_site = malloc(size * sizeof *next_at_site);
    sites = calloc(SITES, sizeof *sites);
    for (size_t place = tape_size; place-- > 1;) {
        struct site *site = find_site(tape[place].site);
        next_at_site[place] = site->next;
        site->next = place;
    }
    mark_outermost_frame();
    duipai_taping = 1;
}

AFTER_MAIN(102) static void write_trace(void) {
    if (!tape) return;
    u64 ending[] = {trace_size, tape[0].site};
    fflush(stderr);
    make_binary(2);
    fwrite(trace, sizeof *trace, trace_size, stderr);
    fwrite(ending, sizeof ending, 1, stderr);
    fflush(stderr);
}

/* Returns what the tape holds for this site, or else `value`. A bound of 0 is unknown. */
__attribute__((noinline)) u64 duipai_draw(u64 value, u64 bound, u64 most) {
    if (!duipai_taping) return value;
    struct site *site = find_site(call_site());
    if (site->next) {
        struct draw *draw = &tape[site->next];
        site->next = next_at_site[site->next];
        value = draw->value;
        if (value > most && bound && draw->bound == UINT64_MAX) bound = UINT64_MAX;
        else if (value > most) value = draw->bound ? most : value % (most + 1);
    }
    if (trace_size == most_draws) _Exit(TOO_MANY_DRAWS);
    /* The trace is full whenever its size is one less than a power of two. */
    if (!(trace_size & (trace_size + 1))) trace = realloc(trace, 2 * (trace_size + 1) * sizeof *trace);
    trace[trace_size++] = (struct draw){site->key, bound, value};
    return value;
}

DECLARE_REAL(int, rand, (void));
HOOK(int, rand, (void)) { return duipai_draw(REAL(rand)(), 0, RAND_MAX); }

#ifndef _WIN32
DECLARE_REAL(long, random, (void));
HOOK(long, random, (void)) { return duipai_draw(REAL(random)(), 0, RAND_MAX); }
#endif
