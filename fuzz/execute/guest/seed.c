/* Gives a generator its seed where there is no fork server, whose entry.c would do it. */
#include "hook.h"
#include <stdlib.h>

const char *duipai_seed;

BEFORE_MAIN(101) static void read_seed(void) { duipai_seed = getenv("DUIPAI_SEED"); }
