/* Linked into a counting build: the compiler calls this at every basic block. */
#include "hook.h"
#include <stdio.h>

static unsigned long long blocks;

void __sanitizer_cov_trace_pc(void) { blocks++; }

AFTER_MAIN(102) static void write_count(void) {
    fprintf(stderr, "%cwork %llu\n", 0, blocks);
}
