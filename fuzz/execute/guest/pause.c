/* For Windows, where `system("pause")` prints a prompt. At a Linux judge it prints nothing. */
#include "hook.h"
#include <string.h>

DECLARE_REAL(int, system, (const char *));

HOOK(int, system, (const char *command)) {
    return command && !_stricmp(command, "pause") ? 0 : REAL(system)(command);
}
