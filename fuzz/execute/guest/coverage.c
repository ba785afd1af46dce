/* Linked into a traced build. The compiler calls these at every basic block and comparison.
 * fuzz/sources/steering/coverage.py describes the report. duipai_coverage.py is Python's version.
 */
#include "hook.h"
#include <stdint.h>
#include <unistd.h>

enum {
    SLOTS = 1 << 12, /* of the hash table of places. `slot_at` takes 12 bits of a hash to match */
    MOST_PLACES = SLOTS * 3 / 4, /* A fuller table would be slow to search. */
};
enum { OVERFLOWED = 0 }; /* the feature that says that there were more places than that */
enum { LESS = 8, EQUAL, GREATER }; /* the low byte of a comparison's feature */
#define REPORT_MARK 0x6475697061693032 /* "duipai02", which ends a report */

struct slot { uint32_t place, count; int64_t gap; }; /* a comparison's count holds its outcomes */

static struct slot slots[SLOTS];
static uint16_t used[MOST_PLACES];
static int places, has_overflowed;

void __sanitizer_cov_trace_pc(void);

/* A place is where its call returns to, counted from a point that does not move with the program. */
#define HERE ((char *)__builtin_return_address(0) - (char *)__sanitizer_cov_trace_pc)

static inline struct slot *slot_at(uint32_t place) {
    static struct slot overflow;
    unsigned at = place * 2654435761u >> 20;
    while (slots[at].place != place) {
        if (!slots[at].place) {
            if (places == MOST_PLACES) return has_overflowed = 1, &overflow;
            slots[used[places++] = at].place = place;
            break;
        }
        at = (at + 1) % SLOTS;
    }
    return &slots[at];
}

void __sanitizer_cov_trace_pc(void) {
    struct slot *slot = slot_at(HERE);
    slot->count += slot->count < 1 << 30;
}

static inline uint64_t size_of(int64_t gap) { return gap < 0 ? -(uint64_t)gap : (uint64_t)gap; }

static inline void compared(uint32_t place, int64_t left, int64_t right) {
    struct slot *slot = slot_at(place);
    int64_t gap = (uint64_t)left - right;
    if (!slot->count || size_of(gap) < size_of(slot->gap)) slot->gap = gap;
    /* Bit 31 marks a comparison. Bits 0, 1 and 2 say that it has come out less, equal or greater. */
    slot->count |= 1u << 31 | 1 << (1 + (left > right) - (left < right));
}

#define COMPARISON(name, type) \
    void __sanitizer_cov_trace_##name(type left, type right) { compared(HERE, left, right); }
#define COMPARISONS(bytes, type) COMPARISON(cmp##bytes, type) COMPARISON(const_cmp##bytes, type)
COMPARISONS(1, int8_t)
COMPARISONS(2, int16_t)
COMPARISONS(4, int32_t)
COMPARISONS(8, int64_t)
void __sanitizer_cov_trace_cmpf(float left, float right) { compared(HERE, left > right, left < right); }
void __sanitizer_cov_trace_cmpd(double left, double right) { compared(HERE, left > right, left < right); }
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) { (void)value, (void)cases; }

AFTER_MAIN(102) static void write_report(void) {
    int64_t report[5 * MOST_PLACES + 4], *end = report;
    if (has_overflowed) *end++ = OVERFLOWED;
    for (int i = 0; i < places; i++) {
        struct slot slot = slots[used[i]];
        int64_t feature = (int64_t)slot.place << 8;
        if (slot.count >> 31) {
            for (int outcome = 0; outcome < 3; outcome++)
                if (slot.count >> outcome & 1) *end++ = feature | (LESS + outcome);
        } else {
            /* The counts fall into seven classes: 1, 2, 3, 4-7, 8-15, 16-31, and more. */
            int length = 32 - __builtin_clz(slot.count);
            *end++ = feature | (slot.count < 4 ? slot.count : length < 6 ? length + 1 : 7);
        }
    }
    int64_t features = end - report, gaps = 0;
    for (int i = 0; i < places; i++) {
        struct slot slot = slots[used[i]];
        if (slot.count >> 31 && slot.gap) *end++ = slot.place, *end++ = slot.gap, gaps++;
    }
    *end++ = features, *end++ = gaps, *end++ = REPORT_MARK;
    make_binary(2);
    if (write(2, report, (end - report) * sizeof *end) < 0) return;
}
