/* What /proc says of a run's processes, and how they are killed.
 *
 * A run shares `batch` with the server and may have overwritten any of it. So all that decides
 * whom to kill is read into the server's own stack.
 */
enum { MOST_PROCESSES = 256 }; /* of one run, as in duipai_usage.py */
enum { /* fields of /proc/PID/stat, counted from 1 */
    PARENT_FIELD = 4,
    FIRST_TIME_FIELD = 14, /* Four fields hold its own CPU time and its reaped children's. */
    LAST_TIME_FIELD = 17,
    PAGES_FIELD = 24, /* its resident size */
};
enum {
    PATH_SIZE = 96, /* bytes, enough for the longest: /proc/PID/task/PID/children */
    TEXT_SIZE = 4096, /* bytes read of such a file, enough to list MOST_PROCESSES children */
};

struct directory_entry { long inode, offset; unsigned short size; char type, name[]; };
struct process_list { long count, pids[MOST_PROCESSES + 1]; };

/* Each of these returns the new end of the path. */
static char *add_text(char *end, const char *text) {
    while ((*end = *text++)) end++;
    return end;
}

static char *add_number(char *end, long number) {
    if (number > 9) end = add_number(end, number / 10);
    *end++ = '0' + number % 10;
    return add_text(end, "");
}

static char *process_path(char *path, long pid, const char *name) {
    return add_text(add_number(add_text(path, "/proc/"), pid), name);
}

/* Returns the size of the text, which is empty if the process has gone. */
static long read_text(const char *path, char text[TEXT_SIZE]) {
    int file = SYS(openat, AT_FDCWD, path, O_RDONLY);
    long size = SYS(read, file, text, TEXT_SIZE - 1);
    SYS(close, file);
    text[size = size > 0 ? size : 0] = 0;
    return size;
}

/* The sum of some numbered fields of /proc/PID/stat. */
static long process_fields(long pid, int first, int last) {
    char path[PATH_SIZE], text[TEXT_SIZE];
    process_path(path, pid, "/stat");
    const char *at = text + read_text(path, text);
    while (at > text && *at != ')') at--; /* The name before it may hold spaces. */
    long sum = 0;
    for (int field = 2; field < first && *at; at++) field += *at == ' ';
    for (int field = first; field <= last && *at; field++) sum += read_number(&at, 10);
    return sum;
}

static long resident_kib(long pid) {
    return process_fields(pid, PAGES_FIELD, PAGES_FIELD) * (sysconf(_SC_PAGESIZE) / 1024);
}

/* As `resident_kib`, but a page that n processes share counts as 1/n. It is slower to ask for. */
static long proportional_kib(long pid) {
    char path[PATH_SIZE], text[TEXT_SIZE];
    process_path(path, pid, "/smaps_rollup");
    read_text(path, text);
    for (const char *at = text; *at; at++)
        if (starts_with(at, "\nPss:")) {
            while (*at && (*at < '0' || *at > '9')) at++;
            return read_number(&at, 10);
        }
    return 0;
}

/* How long its main thread has been ready to run, but waiting for a core. */
static long queued_us(long pid) {
    char path[PATH_SIZE], text[TEXT_SIZE];
    process_path(path, pid, "/schedstat");
    const char *at = text;
    if (!read_text(path, text)) return 0;
    read_number(&at, 10);
    return read_number(&at, 10) / 1000;
}

/* Calls `visit` with each name in a folder that is a number. Returns 0 if it cannot be opened. */
static int for_each_number(const char *path, void (*visit)(long, void *), void *context) {
    char entries[4096] __attribute__((aligned(8)));
    int folder = SYS(openat, AT_FDCWD, path, O_RDONLY);
    if (folder < 0) return 0;
    for (long size; (size = SYS(getdents64, folder, entries, sizeof entries)) > 0;)
        for (long at = 0; at < size; at += ((struct directory_entry *)(entries + at))->size) {
            const char *name = ((struct directory_entry *)(entries + at))->name;
            long number = read_number(&name, 10);
            if (number) visit(number, context);
        }
    SYS(close, folder);
    return 1;
}

static void add_children_of_thread(long thread, void *context) {
    struct process_list *list = context;
    char path[PATH_SIZE], text[TEXT_SIZE];
    add_text(add_number(process_path(path, thread, "/task/"), thread), "/children");
    read_text(path, text);
    for (const char *at = text; *at && list->count <= MOST_PROCESSES;)
        list->pids[list->count++] = read_number(&at, 10);
}

/* All that descend from the server, up to one more than a run may have. As a subreaper, the server
 * inherits those whose parents have gone. On a kernel that lists no children it finds only `run`.
 */
static void list_run_processes(struct process_list *list, long run) {
    char path[PATH_SIZE];
    list->count = 0;
    add_children_of_thread(SYS(getpid, 0), list);
    if (!list->count) list->pids[list->count++] = run;
    for (long at = 0; at < list->count && list->count <= MOST_PROCESSES; at++) {
        process_path(path, list->pids[at], "/task");
        for_each_number(path, add_children_of_thread, list);
    }
}

/* A child keeps its number until we reap it, so the number cannot have passed to another. */
static void kill_if_child(long pid, void *self) {
    if (process_fields(pid, PARENT_FIELD, PARENT_FIELD) == *(long *)self) SYS(kill, pid, SIGKILL);
}

/* Kills what a run left behind, and returns the CPU time that it used. */
static long kill_descendants(void) {
    long reaped, self = SYS(getpid, 0), used = 0;
    struct rusage usage;
    while ((reaped = SYS(wait4, -1, 0, WNOHANG, &usage)) >= 0) {
        if (reaped) used += cpu_us(&usage);
        else if (!for_each_number("/proc", kill_if_child, &self)) break;
    }
    return used;
}

/* Whether a child has ended. It is left unreaped, so its number and its group's stay its own. */
static int has_ended(long pid, siginfo_t *end) {
    end->si_pid = 0;
    SYS(waitid, P_PID, pid, end, WEXITED | WNOHANG | WNOWAIT);
    return end->si_pid != 0;
}
