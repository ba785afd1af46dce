/* What the fork server (server.c) and its snapshot loop (snapshot.h) share.
 *
 * This code is linked into the user's program, whose globals may be named `read`, `kill` or
 * `pipe`. So it makes its system calls itself and takes almost nothing from libc.
 * fuzz/execute/backends/server.py describes the protocol.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#if defined(__x86_64__)
/* One fixed address for all our calls, by which the snapshot's filter tells them apart. */
__attribute__((visibility("hidden"))) long duipai_call(long, long, long, long, long, long, long);
__attribute__((visibility("hidden"))) extern char duipai_called[], duipai_return[];
__asm__(".pushsection .text\n"
        "duipai_call: mov %rdi,%rax; mov %rsi,%rdi; mov %rdx,%rsi; mov %rcx,%rdx\n"
        "mov %r8,%r10; mov %r9,%r8; mov 8(%rsp),%r9\n"
        "1: syscall\n"
        "duipai_called: ret\n"
        "duipai_return: mov $15,%eax; jmp 1b\n" /* rt_sigreturn */
        ".popsection");

static void move_bytes(void *to, const void *from, long size) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
}
#else
#define move_bytes __builtin_memcpy
static long duipai_call(long number, long a, long b, long c, long d, long e, long f) {
    long result = syscall(number, a, b, c, d, e, f);
    return result == -1 ? -errno : result;
}
#endif
#define SYS_(n, a, b, c, d, e, f, ...) \
    duipai_call(n, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))
#define SYS(name, ...) SYS_(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)

#ifdef __GLIBC__
pid_t __fork(void); /* the same function, under a name that no program may take */
#define fork __fork
#endif

enum {
    CHUNK = 1 << 16, /* the bytes that are copied at a time, and the size of most buffers */
    BATCH_BYTES = 32 << 20, /* A batch ends after this many bytes of replies, which are in memory. */
    TICK_MS = 10, /* between checks of a run against its limits. Less would cost more CPU time */
    MOST_ARGUMENTS = 1024, /* of one run, which sets the size of its `argv` */
    SMALL_REQUEST = 2048, /* A request of up to this many bytes is loaded with a single read. */
};
enum { /* the exit statuses of the server and the resident */
    RETIRED = 0, /* The resident ends with nothing wrong. */
    NO_MEMORY = 70,
    NO_SPACE = 71, /* A request or a reply could not be copied. */
    GAVE_UP = 72, /* The resident's run must be done again in a fork. */
    CALL_FAILED = 73, /* A process, a pipe or a descriptor could not be had. */
};
enum { FINISHED, CPU, WALL, MEMORY, PROCESSES = 8 }; /* as `Stop` in fuzz/model/runs.py */
enum { CANCEL = 0, ONE_PIPED_RUN = -1 }; /* what the bell may say in place of a count */

static struct {
    long bell, done, requests, replies; /* descriptors */
    long cpu_us, wall_us, memory_kib, output_bytes, error_bytes, slice_us;
    long quick_us; /* the most that a run from a snapshot may take. With 0 there are none */
    long shared_us; /* work that was done once, before the server began, and counts for every run */
} config;

struct request { long input_size, words_size; };
struct reply { long status, stop, cpu_us, memory_kib, output_size, error_size; };
struct cursor { long request, reply; };
/* A run's seed and its `argv`, which point into `text`. It fills whole pages. */
struct words {
    char *seed, *arguments[MOST_ARGUMENTS + 2], text[CHUNK];
} __attribute__((aligned(4096)));

/* Shared with the resident process, and outside its snapshot. */
static struct {
    long count, deadline, word_count;
    /* The parity of `done` picks the cursor, so one store commits a reply. */
    volatile long done;
    struct cursor cursors[2];
    struct request request;
    struct words words;
    char chunk[CHUNK];
} *batch;

static int streams[3]; /* our own descriptors for the run's standard input, output and error */
static int child_events;

static __attribute__((noreturn)) void quit(int status) {
    for (;;) SYS(exit_group, status);
}

static long now_us(clockid_t clock) {
    struct timespec time = {0, 0};
    SYS(clock_gettime, clock, &time);
    return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static long cpu_us(const struct rusage *usage) {
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 + usage->ru_utime.tv_usec +
           usage->ru_stime.tv_usec;
}

/* Memory fenced by dead pages, so that a program's overrun faults before it reaches ours. */
static void *fenced_memory(long size, int sharing) {
    int flags = MAP_ANONYMOUS | MAP_NORESERVE;
    long fence = SYS(mmap, 0, size + 2 * CHUNK, PROT_NONE, flags | MAP_PRIVATE, -1);
    if (fence < 0) quit(NO_MEMORY);
    flags |= sharing | MAP_FIXED;
    if (SYS(mmap, fence + CHUNK, size, PROT_READ | PROT_WRITE, flags, -1) < 0) quit(NO_MEMORY);
    return (void *)(fence + CHUNK);
}

/* Reads a number in base 10 or 16, and steps over the character after it. */
static long read_number(const char **text, int base) {
    for (long value = 0;;) {
        char c = *(*text)++;
        if (c >= '0' && c <= '9') value = value * base + c - '0';
        else if (base == 16 && c >= 'a' && c <= 'f') value = value * base + c - 'a' + 10;
        else return value;
    }
}

static int starts_with(const char *text, const char *start) {
    while (*start && *text == *start) text++, start++;
    return !*start;
}

static void copy(int from, long source, int to, long target, long size) {
    for (long at = 0; at < size; at += CHUNK) {
        long step = size - at < CHUNK ? size - at : CHUNK;
        if (SYS(pread64, from, batch->chunk, step, source + at) != step) quit(NO_SPACE);
        if (SYS(pwrite64, to, batch->chunk, step, target + at) != step) quit(NO_SPACE);
    }
}

static int batch_is_open(void) {
    if (batch->done == 0) return 1;
    return batch->done < batch->count && batch->cursors[batch->done & 1].reply < BATCH_BYTES &&
           now_us(CLOCK_MONOTONIC) < batch->deadline;
}

static void empty_stream(int stream) {
    SYS(ftruncate, streams[stream], 0);
    SYS(lseek, streams[stream], 0, SEEK_SET);
}

static void split_words(long size) {
    struct words *words = &batch->words;
    long count = 0;
    for (char *word = words->text; word < words->text + size && count <= MOST_ARGUMENTS;) {
        words->arguments[count++] = word;
        while (*word++) {}
    }
    words->seed = words->text;
    words->arguments[0] = program_invocation_name;
    words->arguments[batch->word_count = count] = 0;
}

/* Puts the next request's words in `batch->words` and its input on standard input. */
static void load_request(void) {
    long at = batch->cursors[batch->done & 1].request;
    SYS(pread64, config.requests, batch->chunk, SMALL_REQUEST, at);
    move_bytes(&batch->request, batch->chunk, sizeof batch->request);
    struct request request = batch->request;
    long input = sizeof request + request.words_size;
    if (request.words_size >= CHUNK) quit(NO_SPACE);
    if (input + request.input_size <= SMALL_REQUEST) {
        long size = request.input_size;
        move_bytes(batch->words.text, batch->chunk + sizeof request, request.words_size);
        if (size && SYS(pwrite64, streams[0], batch->chunk + input, size, 0) != size) quit(NO_SPACE);
    } else {
        SYS(pread64, config.requests, batch->words.text, request.words_size, at + sizeof request);
        copy(config.requests, at + input, streams[0], 0, request.input_size);
    }
    split_words(request.words_size);
    if (SYS(lseek, streams[0], 0, SEEK_END) > request.input_size)
        SYS(ftruncate, streams[0], request.input_size);
    SYS(lseek, streams[0], 0, SEEK_SET);
}

static void store_reply(struct reply reply) {
    struct cursor at = batch->cursors[batch->done & 1];
    long errors = SYS(lseek, streams[2], 0, SEEK_END);
    reply.cpu_us += config.shared_us;
    reply.output_size = SYS(lseek, streams[1], 0, SEEK_END);
    reply.error_size = errors < config.error_bytes ? errors : config.error_bytes;
    if (SYS(pwrite64, config.replies, &reply, sizeof reply, at.reply) != sizeof reply) quit(NO_SPACE);
    at.reply += sizeof reply;
    copy(streams[1], 0, config.replies, at.reply, reply.output_size);
    at.reply += reply.output_size;
    copy(streams[2], errors - reply.error_size, config.replies, at.reply, reply.error_size);
    at.reply += reply.error_size;
    at.request += sizeof batch->request + batch->request.words_size + batch->request.input_size;
    if (reply.output_size) empty_stream(1);
    if (errors) empty_stream(2);
    batch->cursors[(batch->done + 1) & 1] = at;
    __sync_synchronize();
    batch->done++;
}

/* Makes a new child a run: its own process group, its limits, and death with the server. */
static void become_run(void) {
    struct rlimit size = {config.output_bytes + 1, config.output_bytes + 1};
    unsigned long no_signals = 0;
    SYS(setpgid, 0, 0);
    SYS(prctl, PR_SET_PDEATHSIG, SIGKILL);
    SYS(prlimit64, 0, RLIMIT_FSIZE, &size, 0);
    SYS(rt_sigprocmask, SIG_SETMASK, &no_signals, 0, 8);
    SYS(close, config.bell);
    SYS(close, config.done);
}
