"""Compile C and C++, and link in the guests: the fork server and the hook on random draws."""

import contextlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from fuzz.execute.builds import cache, header, testlib
from fuzz.execute.builds.compilers import EXECUTABLE, Facts, call, find_tool
from fuzz.execute.builds.named_files import reopens_streams
from fuzz.execute.builds.places import places_in
from fuzz.execute.guest import FOLDER as GUESTS
from fuzz.execute.system import system
from fuzz.model.errors import BuildError
from fuzz.model.limits import MIB
from fuzz.model.programs import Instrument, Program, Role

C_TOOLS = ("gcc", "cc", "clang")
_FLAGS = ["-O2", "-DONLINE_JUDGE", "-pipe", "-Wreturn-type", "-Wuninitialized", "-Warray-bounds"]
# The hook finds a draw's callers by their frame pointers.
_FRAMES = ["-fno-omit-frame-pointer", "-fno-optimize-sibling-calls"]
_ADDRESS_AS_NUMBER = re.compile(rb"\w\s*[)>][\s(]*(new\b|malloc\b)|make_unique<char>")
_HOOK = ["-include", str(GUESTS / "draws.h")]
# Or MinGW would call the clocks through a table of imports, past the linker's hooks.
_DIRECT_CALLS = ["-D_CRTIMP=", "-D_KERNEL32_"] if sys.platform == "win32" else []
_LIBRARIES = ["-lm"] if sys.platform == "win32" else ["-lm", "-pthread"]
_HOOKED_NAME = re.compile(r"^HOOK\([^,]+, (\w+),", re.MULTILINE)
# A name in place of a number would be wrong on older compilers: 2b is C++23.
_CPP_STANDARDS = {"17": "17", "20": "20", "2b": "23", "14": "14", "11": "11", "98": "98"}
_TELLING = ("return-type", "uninitialized", "array-bounds", "aggressive-loop", "stringop-overflow")


def compile_c(program: Program, tool: str, folder: Path) -> Facts:
    return _compile(program, tool, folder, "c", {"-std=gnu17": "C17", "-std=gnu11": "C11"})


def compile_cpp(program: Program, tool: str, folder: Path) -> Facts:
    standards = {f"-std=gnu++{flag}": f"C++{name}" for flag, name in _CPP_STANDARDS.items()}
    return _compile(program, tool, folder, "c++", standards)


def stack_flags(program: Program) -> list[str]:
    """Where the linker sets the stack's size, it is the memory limit, up to what will start."""
    if sys.platform == "win32":
        return [f"-Wl,--stack,{min(program.limits.memory, 1024 * MIB)}"]
    if sys.platform == "darwin":
        return [f"-Wl,-stack_size,{min(program.limits.memory // MIB, 512) * MIB:#x}"]
    return []


def _compile(
    program: Program, tool: str, folder: Path, language: str, standards: dict[str, str]
) -> Facts:
    """Try each way to build it, best first. If none works, show the plain way's errors."""
    best, best_name = next(iter(standards.items()))
    is_chosen = any(flag.startswith(("-std=", "--std")) for flag in program.flags)
    generator = program.role is Role.GENERATOR
    # Where a generator does not compile with our header, the linker still seeds its clock.
    hooks = [_HOOK, []] if generator and language == "c++" else [[]]
    if hooks[0] and (copy := testlib.hooked_copy(program, folder)):
        hooks.insert(0, [*_HOOK, *copy])
    source, unit = Path(program.target), folder / "unit.o"
    own_flags = [*header.stand_in(program.sources, tool), *program.flags]
    errors: list[BuildError] = []
    refusals: list[BuildError] = []
    for standard, name in standards.items():
        if errors and is_chosen:
            break
        for hook in hooks:
            flags = [*_FLAGS, standard, *own_flags, *(_FRAMES + _DIRECT_CALLS) * generator, *hook]
            if not errors and language == "c++" and not generator:
                flags += header.flags_for(source, tool, flags)
            if errors:
                flags.append("-Wfatal-errors")
            command = [tool, *flags, "-c", "-x", language, f"./{source.name}", "-o", str(unit)]
            try:
                words = call(command, source.parent)
            except BuildError as error:
                if not hook:
                    (errors if _knows(tool, language, standard) else refusals).append(error)
                continue
            # The compiled code tells whether a call survived `#ifndef ONLINE_JUDGE`.
            reopens = b"freopen\0" in unit.read_bytes() and reopens_streams(source)
            options = _link(program, tool, unit)
            unit.unlink()
            why = (
                f"does not build as {best_name}"
                if errors
                else f"has a compiler with no {best_name}"
            )
            warnings = [line for line in words.splitlines() if any(w in line for w in _TELLING)]
            facts = Facts(
                note="" if standard == best or is_chosen else f"{why}, so it was built as {name}",
                standard=standard,
                flags=[*stack_flags(program), *own_flags],
                warnings=warnings[:10],
                has_guests=bool(options),
                serves="-Wl,--wrap=main" in options,
                reopens=reopens and bool(options) and _ignores_freopen(program),
            )
            if program.instrument is Instrument.COVERAGE:
                facts.update(places_in(folder / EXECUTABLE, source))
            return facts
    raise (errors or refusals)[0]


def _knows(tool: str, language: str, standard: str) -> bool:
    """An old compiler's complaint about the flag must not hide the errors in the source."""
    try:
        call([tool, standard, "-E", "-x", language, "-"])
    except BuildError:
        return False
    return True


def _ignores_freopen(program: Program) -> bool:
    """A checker has real files to open, and so has a solver under --files."""
    return not program.must_use_files and not program.role.is_given_files


def _link(program: Program, tool: str, unit: Path) -> list[str]:
    """Link the program. Returns the options that brought our guests in, if any did."""
    ending = [str(unit), "-o", str(unit.parent / EXECUTABLE), *stack_flags(program), *program.flags]
    for options in _link_options(program, tool):
        with contextlib.suppress(BuildError):
            call([tool, *options, *ending, *_LIBRARIES])
            return options
    try:
        call([tool, *ending, "-lm"])
    except BuildError as error:
        if "relocation truncated" not in str(error):
            raise
        raise BuildError(f"its static arrays take over 2 GiB, too much to link\n{error}") from None
    return []


def _link_options(program: Program, tool: str) -> Iterator[list[str]]:
    """The ways to link our guests in, best first. guest/hook.h describes the two kinds of hook."""
    is_linux, generator = sys.platform == "linux", program.role is Role.GENERATOR
    # A sanitizer's runtime does not expect to be forked or rewound, or to be linked statically.
    is_sanitized = any(flag.startswith("-fsanitize=") for flag in program.flags)
    names, seed = _guests(program), ["seed.c"] * generator
    machine = [flag for flag in program.flags if flag in ("-m32", "-m64")]

    def compiled(names: list[str], *flags: str) -> list[str]:
        options = ["-c", "-std=gnu11", *_FRAMES, *machine, *flags]
        return [str(guest(name, tool, options)) for name in names]

    with contextlib.suppress(BuildError):
        serves = is_linux and (generator or not is_sanitized)
        options = compiled([*(["entry.c"] if serves else seed), *names])
        options += [f"-Wl,--wrap={symbol}" for symbol in ["main"] * serves + _hooked(names)]
        if is_linux and program.instrument is Instrument.COVERAGE:
            options.append("-Wl,--emit-relocs")  # for `places_in`
        if not is_sanitized:
            yield [*options, "-static"]  # fewer pages to fork, and no libraries to find and load
        yield options
    with contextlib.suppress(BuildError):
        yield compiled([*seed, *names], "-DDUIPAI_NO_WRAP")


def _guests(program: Program) -> list[str]:
    names = ["pause.c"] if sys.platform == "win32" else []
    if program.role is Role.GENERATOR:
        names += ["clocks.c", "draws.c"]
        if _ADDRESS_AS_NUMBER.search(Path(program.target).read_bytes()):
            names.append("heap.c")
    if program.instrument:
        names.append(f"{program.instrument}.c")
    if _ignores_freopen(program):
        names.append("freopen.c")
    return names


def _hooked(guests: list[str]) -> list[str]:
    """The functions that these guests have hooks for."""
    texts = ((GUESTS / name).read_text("utf-8") for name in guests)
    return [symbol for text in texts for symbol in _HOOKED_NAME.findall(text)]


def guest(name: str, tool: str, flags: list[str]) -> Path:
    """One of our own C files, compiled."""

    def make(folder: Path) -> Facts:
        options = ["-O2", "-fPIC", "-fno-stack-protector", *flags, "-x", "c"]
        call([tool, *options, GUESTS / name, "-o", folder / "guest.o"])
        return {}

    return cache.fetch(cache.key(tool, name, flags), make)[0] / "guest.o"


def server_library() -> str:
    """The fork server for warm interpreters. With no C compiler, they fork in Python instead."""
    if not system().c_library:
        return ""
    try:
        return str(guest("server.c", find_tool("C", C_TOOLS), ["-shared", "-Wl,-z,now"]))
    except BuildError:
        return ""
