/* For a generator seeded by `(size_t)new char`: every fork of a server would get the same address.
 * It costs each run some page faults, so only such a generator gets it.
 */
#include "hook.h"
#include <stdlib.h>

unsigned long long duipai_entropy(void);
static void *volatile spacer;

BEFORE_MAIN(103) static void shift_heap(void) {
    spacer = malloc(16 * (1 + duipai_entropy() % 7919));
}
