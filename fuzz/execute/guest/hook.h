/* What our guests need from each system, above all a way to stand in for a library's function.
 *
 * GNU's linkers send the program's calls to a hook with --wrap. builds/native.py gives them that
 * flag for each line that starts with HOOK. macOS's linker has no such flag, so with DUIPAI_NO_WRAP
 * a hook takes the function's own name, and asks the loader for the real one.
 */
#define _GNU_SOURCE

#define QUOTED_AS_IS(text) #text
#define QUOTED(text) QUOTED_AS_IS(text)
/* A label keeps a hook from clashing with the function's declaration in the system's headers. */
#define LABEL(name) __asm__(QUOTED(__USER_LABEL_PREFIX__) name)
#define DECLARE_REAL(type, name, parameters) type real_##name parameters LABEL("__real_" #name)

#ifdef DUIPAI_NO_WRAP
#include <dlfcn.h>
/* Hidden, so that the libraries keep their own. */
#define HOOK_LABEL(name) LABEL(name) __attribute__((visibility("hidden")))
#define UNLESS_THE_NAME_IS_TAKEN __attribute__((weak))
#define REAL(name) ({ \
    static __typeof__(real_##name) *found; \
    found ? found : (found = dlsym(RTLD_NEXT, #name)); \
})
#else
#define HOOK_LABEL(name) LABEL("__wrap_" name)
#define UNLESS_THE_NAME_IS_TAKEN
#define REAL(name) real_##name
#endif

#define HOOK(type, name, parameters) \
    type hook_##name parameters HOOK_LABEL(#name); \
    type hook_##name parameters

/* macOS has no ranks across files. It goes by the order of the link, in which ours come first. */
#ifdef __APPLE__
#define BEFORE_MAIN(rank) __attribute__((constructor))
#define AFTER_MAIN(rank) __attribute__((destructor))
#else
#define BEFORE_MAIN(rank) __attribute__((constructor(rank)))
#define AFTER_MAIN(rank) __attribute__((destructor(rank)))
#endif

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#define make_binary(descriptor) _setmode(descriptor, _O_BINARY)
#else
#define make_binary(descriptor) (void)(descriptor)
#endif
