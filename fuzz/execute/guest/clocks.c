/* Linked into C and C++ generators: clocks, entropy and a process id that follow the seed.
 * duipai_clock.py does the same for Python.
 */
#include "hook.h"
#include <stdint.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

typedef uint64_t u64;
extern const char *duipai_seed;

static u64 seed(void) { return duipai_seed ? strtoull(duipai_seed, 0, 10) : 0; }

/* Bits that look random but follow the seed. The mixing is that of splitmix64. */
u64 duipai_entropy(void) {
    static u64 calls;
    u64 x = (seed() << 20) + ++calls;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/* Each seed has a second of its own. Every reading advances it, so that timed loops end. */
static u64 nanoseconds(void) {
    static u64 now;
    if (!now) now = (1000000000 + seed() % 1000000000) * 1000000000 + duipai_entropy() % 500000000;
    return now += 10000;
}

HOOK(time_t, time, (time_t *result)) {
    time_t seconds = nanoseconds() / 1000000000;
    return result ? *result = seconds : seconds;
}

/* `struct timespec`, which an old MinGW lacks. */
struct instant { time_t seconds; long rest; };

HOOK(int, clock_gettime, (int clock, struct instant *result)) {
    u64 now = nanoseconds();
    (void)clock;
    *result = (struct instant){now / 1000000000, now % 1000000000};
    return 0;
}

HOOK(int, gettimeofday, (struct timeval *result, void *zone)) {
    u64 now = nanoseconds() / 1000;
    (void)zone;
    *result = (struct timeval){now / 1000000, now % 1000000};
    return 0;
}

HOOK(clock_t, clock, (void)) {
    static clock_t ticks;
    return ticks += ticks ? 10 : 1 + duipai_entropy() % 10000;
}

HOOK(int, timespec_get, (struct instant *result, int base)) {
    hook_clock_gettime(0, result);
    return base;
}

/* The start of `struct timeb`, whose header some C libraries have dropped. */
struct milliseconds { time_t seconds; unsigned short rest; short zone, summer; };

HOOK(int, ftime, (struct milliseconds *result)) {
    u64 now = nanoseconds() / 1000000;
    *result = (struct milliseconds){now / 1000, now % 1000, 0, 0};
    return 0;
}

HOOK(int, getpid, (void)) { return 2 + seed() * 7919 % 4000000; }

#ifdef _WIN32
HOOK(int64_t, _time64, (int64_t *result)) { return result ? *result = hook_time(0) : hook_time(0); }
HOOK(int32_t, _time32, (int32_t *result)) { return result ? *result = hook_time(0) : hook_time(0); }
HOOK(int, _getpid, (void)) { return hook_getpid(); }
#else
#include <sys/times.h>

UNLESS_THE_NAME_IS_TAKEN /* as by a counter */
HOOK(clock_t, times, (struct tms *result)) {
    if (result) *result = (struct tms){hook_clock(), 0, 0, 0};
    return nanoseconds() / 10000000;
}

HOOK(int, getentropy, (unsigned char *bytes, size_t size)) {
    while (size) bytes[--size] = duipai_entropy();
    return 0;
}

HOOK(long, getrandom, (unsigned char *bytes, size_t size)) {
    hook_getentropy(bytes, size);
    return size;
}
#endif

#ifdef _WIN64 /* On 32 bits these go by other names. */
HOOK(int, _ftime64, (struct milliseconds *result)) { return hook_ftime(result); }
HOOK(int, _ftime, (struct milliseconds *result)) { return hook_ftime(result); }
HOOK(void, GetSystemTime, (uint16_t result[8])) {
    u64 now = nanoseconds() / 1000000;
    uint16_t fields[] = {2001, 9, 0, 9, now / 3600000 % 24, now / 60000 % 60, now / 1000 % 60, now % 1000};
    for (int i = 0; i < 8; i++) result[i] = fields[i];
}
HOOK(void, GetLocalTime, (uint16_t result[8])) { hook_GetSystemTime(result); }
HOOK(uint32_t, GetCurrentProcessId, (void)) { return hook_getpid(); }
HOOK(uint32_t, GetTickCount, (void)) { return nanoseconds() / 1000000; }
HOOK(u64, GetTickCount64, (void)) { return nanoseconds() / 1000000; }
HOOK(int, QueryPerformanceCounter, (u64 *result)) { return *result = nanoseconds() / 100, 1; }
#endif

/* std::random_device and std::chrono in GCC's library */
HOOK(unsigned, _ZNSt13random_device9_M_getvalEv, (void)) { return duipai_entropy(); }
HOOK(unsigned, _ZNSt13random_device16_M_getval_pretr1Ev, (void)) { return duipai_entropy(); }
HOOK(u64, _ZNSt6chrono3_V212steady_clock3nowEv, (void)) { return nanoseconds(); }
HOOK(u64, _ZNSt6chrono3_V212system_clock3nowEv, (void)) { return nanoseconds(); }

/* and in clang's */
HOOK(unsigned, _ZNSt3__113random_deviceclEv, (void)) { return duipai_entropy(); }
HOOK(u64, _ZNSt3__16chrono12steady_clock3nowEv, (void)) { return nanoseconds(); }
HOOK(u64, _ZNSt3__16chrono12system_clock3nowEv, (void)) { return nanoseconds() / 1000; }
