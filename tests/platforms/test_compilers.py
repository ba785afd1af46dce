"""Other systems' compilers, imitated by a script in front of one of ours."""

import os
import shutil

import pytest

from fuzz.execute.build import build
from fuzz.execute.resolve import Resolver
from fuzz.model.errors import BuildError
from fuzz.model.programs import Role
from tests.platforms import checks, programs
from tests.support import needs


@pytest.fixture
def imitate(project, monkeypatch):
    def install(name, refused, tool, flags=""):
        needs(tool)
        refusal = f'case $word in {refused}) echo "unknown option $word"; exit 1;; esac'
        script = (
            f'#!/bin/sh\nfor word; do {refusal}; done\nexec {shutil.which(tool)} {flags} "$@"\n'
        )
        (project.path / project.write(f"bin/{name}", script)).chmod(0o755)
        project.env["PATH"] = f"{project.path / 'bin'}{os.pathsep}{os.environ['PATH']}"
        monkeypatch.setenv("PATH", project.env["PATH"])

    return install


@pytest.fixture
def as_on_macos(imitate):
    imitate("g++", "*--wrap*|-static|*--emit-relocs", "clang++", "-stdlib=libc++")


def test_clang_hooks_clocks_and_draws(project, runners, as_on_macos):
    checks.assert_clocks_follow_the_seed(project, runners, programs.CLOCKS)
    checks.assert_draws_are_recorded_and_replayed(project, runners)


def test_a_hunt_with_clang_and_its_command_by_hand(project, as_on_macos):
    command = checks.assert_a_hunt_shrinks_through_the_generator(project)["by_hand"]
    project.run("-c", command.partition(" && ")[0], program=["sh"])
    assert (project.path / "by_hand").exists()


def test_clang_keeps_the_fork_server_on_linux(project, runners, imitate):
    imitate("g++", "--none", "clang++", "-stdlib=libc++")
    checks.assert_draws_are_recorded_and_replayed(project, runners)


@pytest.mark.parametrize(
    ("tool", "name", "note"), [("g++", "a.cpp", "C++14"), ("gcc", "a.c", "C11")]
)
def test_a_compiler_as_old_as_that_of_dev_cpp(project, imitate, tool, name, note):
    def built(text):
        return build(Resolver(project.path)(project.write(name, text), Role.SOLVER))

    imitate(tool, "-std=*17|-std=*2?", tool)
    assert built("int main() {}").facts["notes"][0].endswith(f"17, so it was built as {note}")
    with pytest.raises(BuildError, match="misspelt"):
        built("int main() { return misspelt; }")
