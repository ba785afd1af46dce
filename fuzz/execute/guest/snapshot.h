/* Runs a program again and again in one resident process, by putting its memory back.
 *
 * A program does the same in every run until it first looks at something that can differ: its
 * streams, its words, a clock. That prologue, with its tables and constructors, runs only once.
 * The snapshot is taken at its end, and each run goes on from there.
 *
 * Only memory can be put back, so a filter then holds the program to the system calls that leave
 * nothing else behind. Any other call, a crash, a non-zero exit, or a run that is slow or large
 * ends the resident, and the server does that run again in a fork. So the only result that comes
 * from here is a quick, clean exit.
 */
#if defined(__x86_64__) && __has_include(<linux/seccomp.h>) && defined(SYS_statx)
#include <ucontext.h>

#include "filter.h"
#include "pages.h"
#include "allocations.h"

#define HAVE_SNAPSHOTS 1
/* From the kernel's own headers, where libc's may lack them. */
enum { SET_USER_DISPATCH = 59, HAS_RESTORER = 0x04000000 };
/* The most microseconds that a run by hand would pay for the fault on a page that is hot here. */
enum { FAULT_US = 10 };
/* A large run leaves many pages hot. So a resident retires when it has spent about ten times as
 * long on putting pages back as a new one takes to warm up. These count pages put back.
 */
enum {
    WORTH_OF_A_START = 200000, /* for starting any new resident */
    WORTH_OF_A_FAULT = 400, /* for each page fault up to the end of its first run */
    WORTH_OF_A_MICROSECOND = 50, /* for each microsecond of its prologue */
};

/* Our own state must survive each restore, so it lives in a mapping that the snapshot leaves out. */
static struct {
    long wake, finished, is_in_prologue, maps_file, word_count, closed_streams;
    long prologue_us, started_us, faults, life_left;
    char *frame; /* what the kernel saved of the program's registers, on the handler's stack */
    char saved_frame[CHUNK], handler_stack[2 * CHUNK];
    struct allocations allocations;
    struct pages pages;
} *resident;

/* It is in the snapshot. If a restore misses it, this kernel does not show written pages. */
static volatile int has_run;

static long frame_size(void) {
    return resident->handler_stack + sizeof resident->handler_stack - resident->frame;
}

static long used_us(void) {
    return resident->prologue_us + now_us(CLOCK_THREAD_CPUTIME_ID) - resident->started_us;
}

static long count_faults(struct rusage *usage) {
    SYS(getrusage, RUSAGE_SELF, usage);
    return usage->ru_minflt + usage->ru_majflt;
}

/* Makes every system call raise SIGSYS, and every look at the words or a clock SIGSEGV; or ends
 * that. Returns whether the kernel did it all.
 */
static int set_alarms(int on) {
    struct span clocks = resident->pages.code_of_clocks;
    return !(SYS(prctl, SET_USER_DISPATCH, on, on ? duipai_called : 0, on) |
             SYS(prctl, PR_SET_TSC, on ? PR_TSC_SIGSEGV : PR_TSC_ENABLE) |
             SYS(mprotect, clocks.start, clocks.size, on ? PROT_READ : PROT_READ | PROT_EXEC) |
             SYS(mprotect, &batch->words, sizeof batch->words, on ? 0 : PROT_READ | PROT_WRITE));
}

static void start_run(void) {
    if (has_run++) give_up();
    resident->started_us = now_us(CLOCK_THREAD_CPUTIME_ID);
}

static void end_prologue(ucontext_t *context) {
    resident->prologue_us = used_us();
    resident->is_in_prologue = 0;
    set_alarms(0);
    resident->frame = (char *)context;
    if (resident->maps_file || frame_size() > CHUNK || !confine()) give_up();
    move_bytes(resident->saved_frame, context, frame_size());
    remember_allocations(&resident->allocations);
    remember_pages(&resident->pages);
    start_run();
}

/* The handler that called this returns to the end of the prologue, with the next run's input. */
static void finish_run(long status, ucontext_t *context) {
    struct pages *pages = &resident->pages;
    struct rusage usage;
    long cpu = used_us(), faults = count_faults(&usage);
    /* This peak is over all runs so far. Well short of the limit, that cannot change a verdict. */
    long memory = usage.ru_maxrss - pages->stored / 1024;
    if (status != 0 || memory > config.memory_kib / 2) give_up();
    if (cpu + pages->hot_count * FAULT_US > config.quick_us) give_up();
    store_reply((struct reply){.cpu_us = cpu, .memory_kib = memory});

    if (!resident->faults)
        resident->life_left = WORTH_OF_A_START + faults * WORTH_OF_A_FAULT +
                              resident->prologue_us * WORTH_OF_A_MICROSECOND;
    if ((resident->life_left -= pages->hot_count) < 0) quit(RETIRED);
    restore_allocations(&resident->allocations);
    if (faults != resident->faults) {
        find_written_pages(pages);
        resident->faults = count_faults(&usage);
    }
    restore_hot_pages(pages);
    for (int i = 0; i < 3 && resident->closed_streams; i++) SYS(dup3, streams[i], i, 0);
    resident->closed_streams = 0;
    if ((char *)context != resident->frame) give_up();
    move_bytes(context, resident->saved_frame, frame_size());

    char byte = 0;
    if (!batch_is_open()) {
        SYS(write, resident->finished, &byte, 1);
        if (SYS(read, resident->wake, &byte, 1) != 1) quit(RETIRED);
    }
    load_request();
    if (batch->word_count != resident->word_count) quit(RETIRED); /* The prologue knew that. */
    start_run();
}

/* Whether a call is one with which a runtime sets itself up, to the same effect in every run.
 * Rust's checks its streams, sets two signals, and finds its stack in /proc/self/maps.
 */
static int is_setting_up(long number, long a, long b, long c) {
    switch (number) {
    case SYS_futex: case SYS_gettid: case SYS_sched_getaffinity: case SYS_sysinfo: return 1;
    case SYS_poll: return c == 0 && b == 3 && !((struct pollfd *)a)->events;
    case SYS_rt_sigaction: return !b || a == SIGPIPE || a == SIGBUS;
    case SYS_sigaltstack: return !a;
    case SYS_prlimit64: return !c;
    case SYS_openat: return !resident->maps_file && starts_with((char *)b, "/proc/self/maps");
    case SYS_read: case SYS_fstat: case SYS_newfstatat: case SYS_close:
        return resident->maps_file && a == resident->maps_file;
    }
    return 0;
}

static void on_trap(int signal, siginfo_t *info, ucontext_t *context) {
    greg_t *r = context->uc_mcontext.gregs;
    long number = signal == SIGSYS ? info->si_syscall : -1;
    long a = r[REG_RDI], b = r[REG_RSI], c = r[REG_RDX], d = r[REG_R10];
    if (number == SYS_brk || number == SYS_mmap || number == SYS_munmap || number == SYS_mremap) {
        r[REG_RAX] = allocate(&resident->allocations, number, a, b, c, d);
    } else if (resident->is_in_prologue && is_setting_up(number, a, b, c)) {
        r[REG_RAX] = duipai_call(number, a, b, c, d, 0, 0);
        if (number == SYS_openat || number == SYS_close) resident->maps_file = r[REG_RAX];
    } else if (resident->is_in_prologue) {
        if (signal == SIGSYS) r[REG_RIP] -= 2, r[REG_RAX] = number; /* to make that call again */
        end_prologue(context);
    } else if (number == SYS_exit_group) {
        finish_run(a, context);
    } else if (number == SYS_close && 0 <= a && a <= 2) {
        resident->closed_streams = 1;
        r[REG_RAX] = SYS(close, a);
    } else if (number == SYS_clock_gettime && a == CLOCK_PROCESS_CPUTIME_ID) {
        long used = used_us();
        *(struct timespec *)b = (struct timespec){used / 1000000, used % 1000000 * 1000};
        r[REG_RAX] = 0;
    } else {
        give_up();
    }
}

/* Called once in the resident, which then goes on into the program. */
static void reside(int wake, int finished) {
    resident = fenced_memory(sizeof *resident, MAP_PRIVATE);
    resident->wake = wake;
    resident->finished = finished;
    resident->is_in_prologue = 1;
    load_request();
    resident->word_count = batch->word_count;
    stack_t stack = {.ss_sp = resident->handler_stack, .ss_size = sizeof resident->handler_stack};
    struct { void *handler; long flags; void *restorer; long mask; } action = {
        on_trap, SA_SIGINFO | SA_ONSTACK | HAS_RESTORER, duipai_return, 0};
    if (SYS(sigaltstack, &stack, 0) || SYS(rt_sigaction, SIGSYS, &action, 0, 8) ||
        SYS(rt_sigaction, SIGSEGV, &action, 0, 8))
        give_up();
    read_maps(&resident->pages);
    /* Where the kernel cannot tell us when the prologue ends, it ends here. */
    if (!set_alarms(1)) SYS(kill, SYS(getpid, 0), SIGSEGV);
}
#else
#define HAVE_SNAPSHOTS 0
static void reside(int wake, int finished) { (void)wake, (void)finished; }
#endif
