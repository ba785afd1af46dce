/* The resident's calls for memory, done on its behalf in a way that the end of a run can undo. */
enum { MOST_MAPPINGS = 256 }; /* A run with more at a time is done again in a fork. */

struct mapping { long start, size, is_closed; };

struct allocations {
    long heap_end, heap_moved;
    long count, lasting; /* The first `lasting` mappings are part of the snapshot. */
    struct mapping mappings[MOST_MAPPINGS];
};

static struct mapping *own_mapping(struct allocations *all, long start, long size) {
    for (struct mapping *m = all->mappings; m < all->mappings + all->count; m++)
        if (m->start == start && m->size == size && !m->is_closed) return m;
    give_up();
}

/* Pages of the snapshot must stay. Where a call would take them away, it either fails in a way
 * that malloc gets round, or only closes them to the program.
 */
static long allocate(struct allocations *all, long number, long a, long b, long c, long d) {
    long result;
    if (number == SYS_brk) {
        all->heap_moved = 1;
        return SYS(brk, a && a < all->heap_end ? all->heap_end : a);
    }
    if (number == SYS_mmap) {
        if (a || c != (PROT_READ | PROT_WRITE) || d != (MAP_PRIVATE | MAP_ANONYMOUS)) give_up();
        if (all->count == MOST_MAPPINGS || (result = SYS(mmap, 0, b, c, d, -1)) < 0) give_up();
        all->mappings[all->count++] = (struct mapping){result, b, 0};
        return result;
    }
    struct mapping *mapping = own_mapping(all, a, b);
    int is_lasting = mapping < all->mappings + all->lasting;
    if (number == SYS_mremap) {
        if (is_lasting) return -ENOMEM;
        if (d != MREMAP_MAYMOVE || (result = SYS(mremap, a, b, c, d)) < 0) give_up();
        *mapping = (struct mapping){result, c, 0};
        return result;
    }
    if (is_lasting) {
        mapping->is_closed = 1;
        return SYS(mprotect, a, b, PROT_NONE);
    }
    *mapping = all->mappings[--all->count];
    return SYS(munmap, a, b);
}

static void remember_allocations(struct allocations *all) {
    all->heap_end = SYS(brk, 0);
    all->lasting = all->count;
}

static void restore_allocations(struct allocations *all) {
    for (long at = 0; at < all->count; at++) {
        struct mapping *m = &all->mappings[at];
        if (at >= all->lasting) SYS(munmap, m->start, m->size);
        else if (m->is_closed && SYS(mprotect, m->start, m->size, PROT_READ | PROT_WRITE)) give_up();
        m->is_closed = 0;
    }
    all->count = all->lasting;
    if (all->heap_moved && SYS(brk, all->heap_end) != all->heap_end) give_up();
    all->heap_moved = 0;
}
