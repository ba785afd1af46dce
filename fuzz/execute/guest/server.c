/* The fork server. `duipai_serve` takes batches of runs, and returns once in each run's process.
 *
 * entry.c calls it before a C or C++ program's static initialisers, and rust_entry.c before Rust's
 * runtime. duipai_script.py calls it, from a shared library, in a warm interpreter.
 */
#include "server.h"
#include "processes.h"
#include "snapshot.h"

#include <sys/signalfd.h>

/* After a run from a snapshot fails, `penalty` runs are forked before the next try. That number
 * grows with each failure, so a program that never suits a snapshot loses little time.
 */
enum {
    FIRST_PENALTY = 1,
    PENALTY_GROWTH = 4,
    MOST_PENALTY = 4096,
    RESET_AFTER = 64, /* After more good runs than this in a row, a failure counts as the first. */
};
/* The bounds on the real time that a resident's run may take, before it is done again in a fork. */
enum {
    LEAST_TIMEOUT_MS = 5 * TICK_MS, /* Less could not be told from a busy machine. */
    MOST_TIMEOUT_MS = 400, /* A run that slow gains little from a snapshot, and the wait is lost. */
};
static long penalty, forks_left, streak;
static int is_piped, is_cancelled, resident_pid, wake[2], finished[2];
static void *volatile first_allocation;

static __attribute__((noreturn)) void shut_down(void) {
    kill_descendants();
    quit(0);
}

/* Waits for a child's end or for `other` to be readable, for one tick at most. */
static void await_event(int other) {
    struct pollfd events[] = {{config.bell, POLLIN, 0}, {child_events, POLLIN, 0}, {other, POLLIN, 0}};
    struct timespec timeout = {0, TICK_MS * 1000000};
    struct signalfd_siginfo drained;
    SYS(ppoll, events, 3, &timeout);
    long word;
    if (events[0].revents && SYS(read, config.bell, &word, 8) != 8) shut_down();
    if (events[0].revents) is_cancelled = 1;
    if (events[1].revents) SYS(read, child_events, &drained, sizeof drained);
}

/* A run's processes count together, in time and in memory. */
static long limit_passed(int pid, long started, long *seen_kib) {
    struct process_list run;
    list_run_processes(&run, pid);
    if (run.count > MOST_PROCESSES) return PROCESSES;
    /* The id of that process's CPU clock, as clock_getcpuclockid would give it. */
    clockid_t process_clock = (clockid_t)(~(unsigned)pid << 3 | 2);
    long ticks = 0, memory = 0;
    for (long at = 0; at < run.count; at++) {
        ticks += process_fields(run.pids[at], FIRST_TIME_FIELD, LAST_TIME_FIELD);
        memory += resident_kib(run.pids[at]);
    }
    long all_us = ticks * (1000000 / sysconf(_SC_CLK_TCK));
    if (now_us(process_clock) > config.cpu_us || all_us > config.cpu_us) return CPU;
    if (memory > config.memory_kib && run.count > 1) { /* Forks share pages. */
        memory = 0;
        for (long at = 0; at < run.count; at++) memory += proportional_kib(run.pids[at]);
    }
    if (memory > config.memory_kib) return *seen_kib = memory, MEMORY;
    /* The limit on the clock is for a run that sleeps, and not for one on a busy machine. */
    long over_us = now_us(CLOCK_MONOTONIC) - started - config.wall_us;
    return !is_piped && over_us > 0 && over_us > queued_us(pid) ? WALL : FINISHED;
}

static int folder_is_empty(void) {
    int folder = SYS(openat, AT_FDCWD, ".", O_RDONLY);
    long size = SYS(getdents64, folder, batch->chunk, 1024);
    SYS(close, folder);
    return size == 48; /* "." and ".." */
}

/* A piped run's input names its two pipes. The first may have no writer left to wait for. */
static void join_pipes(void) {
    char paths[8192], *path = paths;
    SYS(pread64, streams[0], paths, sizeof paths, 0);
    for (int stream = 0; stream < 2; stream++) {
        int opened = SYS(openat, AT_FDCWD, path, (stream ? O_WRONLY : O_RDONLY) | O_NONBLOCK);
        if (opened < 0) quit(CALL_FAILED);
        SYS(fcntl, opened, F_SETFL, 0);
        SYS(dup3, opened, stream, 0);
        SYS(close, opened);
        while (*path++) {}
    }
}

/* Does the next run in a fork. Returns 1 in the run's process. */
static int run_forked(void) {
    load_request();
    long started = now_us(CLOCK_MONOTONIC), stop = FINISHED, seen_kib = 0;
    int pid = fork(), status = 0;
    if (pid < 0) quit(CALL_FAILED);
    if (pid == 0) {
        become_run();
        if (is_piped) join_pipes();
        return 1;
    }
    struct rusage usage;
    siginfo_t end;
    is_cancelled = 0;
    for (long looked = started; await_event(-1), !has_ended(pid, &end);) {
        long now = now_us(CLOCK_MONOTONIC);
        if (!stop && now - looked >= TICK_MS * 1000) {
            looked = now;
            stop = limit_passed(pid, started, &seen_kib);
        }
        if (stop || is_cancelled) SYS(kill, pid, SIGKILL);
    }
    SYS(kill, -pid, SIGKILL);
    SYS(wait4, pid, &status, 0, &usage);
    long used = cpu_us(&usage) + kill_descendants();
    status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    long memory = usage.ru_maxrss > seen_kib ? usage.ru_maxrss : seen_kib;
    store_reply((struct reply){status, stop, used, memory, 0, 0});
    /* The client must see a stopped run at once, and must clear away a run's files. */
    if (stop || !folder_is_empty()) batch->count = batch->done;
    return 0;
}

/* One that has retired ended with nothing wrong, so no penalty follows. */
static void end_resident(int has_retired) {
    SYS(kill, resident_pid, SIGKILL);
    SYS(kill, -resident_pid, SIGKILL); /* its keeper */
    SYS(wait4, resident_pid, 0, 0);
    while (SYS(wait4, -resident_pid, 0, 0) > 0) {}
    resident_pid = 0;
    for (int i = 0; i < 2; i++) SYS(close, wake[i]), SYS(close, finished[i]);
    empty_stream(1), empty_stream(2);
    if (has_retired) return;
    penalty = streak > RESET_AFTER || !penalty ? FIRST_PENALTY : penalty * PENALTY_GROWTH;
    forks_left = penalty = penalty < MOST_PENALTY ? penalty : MOST_PENALTY;
    streak = 0;
}

/* How long a resident's run may take on the clock. The first pays for the prologue and its faults. */
static long timeout_ms(void) {
    long share = config.quick_us / 3000; /* a third, in milliseconds */
    if (share < LEAST_TIMEOUT_MS) return LEAST_TIMEOUT_MS;
    return share < MOST_TIMEOUT_MS ? share : MOST_TIMEOUT_MS;
}

/* Has the resident work through the batch for as long as it can. Returns 1 in a run. */
static int run_resident(void) {
    char byte = 0;
    if (resident_pid) {
        SYS(write, wake[1], &byte, 1);
    } else {
        if (SYS(pipe2, wake, 0) || SYS(pipe2, finished, O_NONBLOCK)) quit(CALL_FAILED);
        if ((resident_pid = fork()) < 0) quit(CALL_FAILED);
        if (resident_pid == 0) {
            become_run();
            reside(wake[0], finished[1]);
            return 1;
        }
    }
    for (long done = batch->done, progress = now_us(CLOCK_MONOTONIC);;) {
        await_event(finished[0]);
        long now = now_us(CLOCK_MONOTONIC), done_now = batch->done;
        if (done_now != done) streak += done_now - done, done = done_now, progress = now;
        if (SYS(read, finished[0], &byte, 1) == 1) return 0;
        siginfo_t end;
        if (has_ended(resident_pid, &end)) {
            end_resident(end.si_code == CLD_EXITED && end.si_status == RETIRED);
            return 0;
        }
        if (now - progress > timeout_ms() * 1000 || resident_kib(resident_pid) > config.memory_kib) {
            end_resident(0);
            return 0;
        }
    }
}

/* Returns the run's words, and gives its `argc`. To read the words ends the run's prologue. */
struct words *duipai_serve(const char *settings, long *count) {
    unsigned long child_signal = 1UL << (SIGCHLD - 1);
    for (size_t i = 0; i < sizeof config / sizeof(long); i++)
        ((long *)&config)[i] = read_number(&settings, 10);
    first_allocation = malloc(1); /* so that no run has to set malloc up */
    batch = fenced_memory(sizeof *batch, MAP_SHARED);
    for (int i = 0; i < 3; i++) streams[i] = SYS(fcntl, i, F_DUPFD_CLOEXEC, 3);
    SYS(prctl, PR_SET_CHILD_SUBREAPER, 1);
    SYS(rt_sigprocmask, SIG_BLOCK, &child_signal, 0, 8);
    if ((child_events = SYS(signalfd4, -1, &child_signal, 8, SFD_CLOEXEC)) < 0) quit(CALL_FAILED);
    empty_stream(1), empty_stream(2);
    for (;;) {
        if (SYS(read, config.bell, &batch->count, 8) != 8) shut_down();
        if (batch->count == CANCEL) continue; /* It came after the run's end. */
        if ((is_piped = batch->count == ONE_PIPED_RUN)) batch->count = 1;
        batch->done = 0;
        batch->cursors[0] = (struct cursor){0, 0};
        batch->deadline = now_us(CLOCK_MONOTONIC) + config.slice_us;
        while (batch_is_open()) {
            int forking = !HAVE_SNAPSHOTS || !config.quick_us || is_piped || forks_left-- > 0;
            if (forking && resident_pid) end_resident(1);
            if (forking ? run_forked() : run_resident()) {
                *count = batch->word_count;
                return &batch->words;
            }
        }
        long done = batch->done;
        SYS(write, config.done, &done, 8);
    }
}
