/* The seccomp filter of the resident process. It cannot be lifted, so our own calls pass by their
 * address. The program's pass only if they change nothing, or touch a stream that each run resets.
 * All others raise SIGSYS.
 */
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>

#define LOAD(field, half) \
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field) + 4 * half)
#define SKIP_UNLESS(value, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)(value), 0, count)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define TRAP BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)
#define ALLOW_CALL(name) SKIP_UNLESS(SYS_##name, 1), ALLOW

static int confine(void) {
    unsigned long ours = (unsigned long)duipai_called;
    struct sock_filter rules[] = {
        LOAD(arch, 0), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0), TRAP,
        LOAD(instruction_pointer, 0), SKIP_UNLESS(ours, 3),
        LOAD(instruction_pointer, 1), SKIP_UNLESS(ours >> 32, 1), ALLOW,
        LOAD(nr, 0), ALLOW_CALL(futex), ALLOW_CALL(getrandom), ALLOW_CALL(sysinfo),
        ALLOW_CALL(gettid),
        /* The rest are allowed on the three standard streams alone. */
        LOAD(args[0], 0), BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, 2, 0, 1), TRAP,
        LOAD(nr, 0), ALLOW_CALL(read), ALLOW_CALL(write), ALLOW_CALL(readv), ALLOW_CALL(writev),
        ALLOW_CALL(lseek), ALLOW_CALL(fstat), ALLOW_CALL(newfstatat), ALLOW_CALL(statx),
        ALLOW_CALL(ioctl), TRAP,
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    return !SYS(prctl, PR_SET_NO_NEW_PRIVS, 1) && !SYS(seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter);
}
