/* Remembers a process's writable memory, and puts back the pages that its runs have written.
 *
 * A fork, the keeper, holds the original pages and never writes. So the first write to a page
 * faults and gives us a copy of our own, which /proc/self/pagemap shows as exclusive. From then on
 * the page is hot: it stays mapped, and is put back after every run, which is far cheaper than
 * another fault. A run without a fault can have written to hot pages only.
 */
#include <sys/uio.h>

enum {
    PAGE = 4096, /* bytes */
    BLOCK_PAGES = 64, /* so that a block's mask of pages fits in one word */
    MOST_BLOCKS = 1 << 15, /* 8 GiB of writable memory. A program with more is forked */
    MOST_HOT_PAGES = 1 << 15, /* 128 MiB to put back after each run. With more it is forked too */
    BLOCKS_A_READ = 64, /* of the pagemap. More would save calls, but take a larger buffer */
    /* Reading every block finds new hot pages, but is slow. It is done in the first few searches,
     * and from then on in one search out of so many. */
    FIRST_FULL_SEARCHES = 4,
    FULL_SEARCH_INTERVAL = 32,
};
/* The bits of a page's entry in the pagemap. */
#define PRESENT (1UL << 63)
#define SWAPPED (1UL << 62)
#define OF_A_FILE (1UL << 61)
#define EXCLUSIVE (1UL << 56)

struct span { long start, size; char *saved; /* null: it held zeros */ };
/* Each mask has a bit for each page: held anything at the snapshot; was ever mapped; is hot. */
struct block { long start, pages; unsigned long filled, seen, hot; };

struct pages {
    long pagemap, keeper, searches, block_count, span_count, hot_count, stored;
    struct span below_stack, code_of_clocks;
    struct block blocks[MOST_BLOCKS];
    struct span spans[MOST_HOT_PAGES];
    unsigned long flags[BLOCKS_A_READ * BLOCK_PAGES];
    char maps[4 * CHUNK];
    char store[MOST_HOT_PAGES * PAGE] __attribute__((aligned(PAGE)));
};

/* Ends the resident process, so that the server does its run again in a fork. */
static __attribute__((noreturn)) void give_up(void) { quit(GAVE_UP); }

static long end_of(const struct block *block) { return block->start + block->pages * PAGE; }

static void add_blocks(struct pages *p, long start, long end, int is_of_a_file) {
    for (; start < end; start += BLOCK_PAGES * PAGE) {
        long left = (end - start) / PAGE;
        unsigned long filled = is_of_a_file ? ~0UL : 0;
        if (p->block_count == MOST_BLOCKS) give_up();
        p->blocks[p->block_count++] =
            (struct block){start, left < BLOCK_PAGES ? left : BLOCK_PAGES, filled, filled, 0};
    }
}

/* Lists the private, writable memory, but for the mapping that holds `p` itself. */
static void read_maps(struct pages *p) {
    int maps = SYS(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
    long size = 0, step, capacity = sizeof p->maps - 1, previous_end = 0;
    while ((step = SYS(read, maps, p->maps + size, capacity - size)) > 0) size += step;
    SYS(close, maps);
    if (step < 0 || size == capacity) give_up();
    p->maps[size] = p->block_count = 0;
    for (const char *line = p->maps; *line; line++) {
        long start = read_number(&line, 16), end = read_number(&line, 16);
        int is_ours = start <= (long)p && (long)p < end;
        int is_writable = line[1] == 'w' && line[3] == 'p';
        for (int spaces = 0; spaces < 3;) spaces += *line++ == ' ';
        long inode = read_number(&line, 10);
        while (*line == ' ') line++;
        if (is_writable && !is_ours) add_blocks(p, start, end, inode != 0);
        if (starts_with(line, "[vdso]")) p->code_of_clocks = (struct span){start, end - start, 0};
        if (starts_with(line, "[stack]"))
            p->below_stack = (struct span){previous_end, start - previous_end, 0};
        previous_end = end;
        while (*line != '\n') line++;
    }
}

/* How many blocks from this one on lie end to end, and are like it in having been seen or not. */
static long stretch(const struct pages *p, const struct block *first, long most) {
    const struct block *next = first + 1;
    while (next < p->blocks + p->block_count && next - first < most &&
           next->start == end_of(next - 1) && !next->seen == !first->seen)
        next++;
    return next - first;
}

static void make_hot(struct pages *p, long address, int is_filled) {
    char *saved = is_filled ? p->store + p->stored : 0;
    if (p->hot_count++ == MOST_HOT_PAGES) give_up();
    if (is_filled) {
        struct iovec ours = {saved, PAGE}, kept = {(void *)address, PAGE};
        if (SYS(process_vm_readv, p->keeper, &ours, 1, &kept, 1) != PAGE) give_up();
        p->stored += PAGE;
    }
    struct span *last = p->spans + p->span_count - 1;
    if (p->span_count && last->start + last->size == address && !last->saved == !saved)
        last->size += PAGE;
    else
        p->spans[p->span_count++] = (struct span){address, PAGE, saved};
}

/* Reads what the kernel knows of some blocks' pages, and returns how many blocks that was. */
static long inspect(struct pages *p, struct block *first) {
    long count = stretch(p, first, BLOCKS_A_READ);
    long size = (end_of(first + count - 1) - first->start) / PAGE * 8;
    if (SYS(pread64, p->pagemap, p->flags, size, first->start / PAGE * 8) != size) give_up();
    const unsigned long *flags = p->flags;
    for (struct block *block = first; block < first + count; block++)
        for (long page = 0; page < block->pages; page++, flags++) {
            unsigned long bit = 1UL << page;
            if (!(*flags & (PRESENT | SWAPPED)) || block->hot & bit) continue;
            block->seen |= bit;
            if (!p->keeper) {
                block->filled |= bit;
            } else if (*flags & SWAPPED || (*flags & (EXCLUSIVE | OF_A_FILE)) == EXCLUSIVE) {
                block->hot |= bit;
                make_hot(p, block->start + page * PAGE, (block->filled & bit) != 0);
            }
        }
    return count;
}

static void remember_pages(struct pages *p) {
    /* The kernel would otherwise merge pages into writable ones, with no fault to show it. */
    if (SYS(prctl, PR_SET_THP_DISABLE, 1)) give_up();
    read_maps(p);
    p->pagemap = SYS(openat, AT_FDCWD, "/proc/self/pagemap", O_RDONLY);
    for (long at = 0; at < p->block_count;) at += inspect(p, p->blocks + at);
    if ((p->keeper = SYS(clone, SIGCHLD)) < 0) give_up();
    if (p->keeper) return;
    SYS(prctl, PR_SET_PDEATHSIG, SIGKILL);
    for (;;) SYS(pause, 0);
}

/* After a run that had a fault. Blocks that were never seen mapped can be huge, so most times
 * they are not read but dropped, and come back as the zeros that they held.
 */
static void find_written_pages(struct pages *p) {
    int reads_all = p->searches < FIRST_FULL_SEARCHES || p->searches % FULL_SEARCH_INTERVAL == 0;
    p->searches++;
    for (struct block *block = p->blocks; block < p->blocks + p->block_count;) {
        if (block->seen || reads_all) {
            block += inspect(p, block);
            continue;
        }
        long start = block->start;
        block += stretch(p, block, MOST_BLOCKS);
        if (SYS(madvise, start, end_of(block - 1) - start, MADV_DONTNEED)) give_up();
    }
    SYS(madvise, p->below_stack.start, p->below_stack.size, MADV_DONTNEED);
}

static void restore_hot_pages(const struct pages *p) {
    for (const struct span *s = p->spans; s < p->spans + p->span_count; s++) {
        long to = s->start, size = s->size;
        if (s->saved) move_bytes((void *)to, s->saved, size);
        else __asm__ volatile("rep stosb" : "+D"(to), "+c"(size) : "a"(0) : "memory");
    }
}
