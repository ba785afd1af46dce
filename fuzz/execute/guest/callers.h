/* A draw's site is its chain of callers, which tells the uses of a helper like rnd(l, r) apart.
 * Each is counted from the start of the program, which may be loaded anywhere.
 */
#define INLINED static inline __attribute__((always_inline))
enum { CALLERS = 6 }; /* More would see through deeper helpers, but slow every draw. */

#if defined _WIN32
extern char code_start[] __asm__("__image_base__"), code_end[] __asm__("etext");
#elif defined __APPLE__
extern char code_start[] __asm__("section$start$__TEXT$__text");
extern char code_end[] __asm__("section$end$__TEXT$__text");
#else
extern char code_start[] LABEL("__executable_start"), code_end[] LABEL("__etext");
#endif

INLINED int is_in_program(char *address) { return address >= code_start && address <= code_end; }
INLINED uint64_t with_caller(uint64_t key, char *address) { return key * 1000003 + (address - code_start); }

#if defined _WIN32 || defined DUIPAI_NO_WRAP
#ifdef _WIN32
unsigned short __stdcall RtlCaptureStackBackTrace(unsigned long, unsigned long, void **, unsigned long *);
#define backtrace(callers, most) RtlCaptureStackBackTrace(0, most, callers, 0)
#else
#include <execinfo.h>
#endif

INLINED void mark_outermost_frame(void) {}

INLINED uint64_t call_site(void) {
    void *callers[1 + CALLERS]; /* the first is this place */
    int count = backtrace(callers, 1 + CALLERS);
    uint64_t key = 0;
    for (int depth = 1; depth < count && is_in_program(callers[depth]); depth++)
        key = with_caller(key, callers[depth]);
    return key + 1;
}

#else /* Linux's backtrace reads tables, which is far slower than following the frame pointers. */
static char *outermost;

INLINED void mark_outermost_frame(void) { outermost = __builtin_frame_address(0); }

INLINED uint64_t call_site(void) {
    uint64_t key = 0;
    char **frame = __builtin_frame_address(0);
    for (int depth = 0; depth < CALLERS && is_in_program(frame[1]); depth++) {
        key = with_caller(key, frame[1]);
        if (frame[0] <= (char *)frame || frame[0] >= outermost || (size_t)frame[0] % 8) break;
        frame = (char **)frame[0];
    }
    return key + 1;
}
#endif
