"""A set is written whole or not at all, and what the user edited in it is kept."""

import errno
import shutil
import signal
import zipfile
from itertools import count
from pathlib import Path

import pytest

from fuzz.engine.test_set_writer import write_set
from fuzz.engine.whole_write import OldFile, write_whole
from fuzz.model.errors import DuipaiError
from tests.setting.test_sets import written

OLD = {"1.in": b"old", "gone/deep/2.in": b"old", "3.in": b"edited"}
LEAVING = [OldFile("1.in"), OldFile("gone/deep/2.in"), OldFile("3.in", kept_as="3.in.edited1")]
NEW = {"1.in": b"new", "made/deep/2.in": b"new"}
EDITED_FILES = {
    "": "2.in",
    "luogu": "2.out",
    "hydro": "config.yaml",
    "kattis": "data/secret/2.in",
}


def suite(memory, layout, data, offset=0, status=0):
    memory.write("ref.py", "print(input())")
    memory.write("gen.py", f"import sys\nprint(int(sys.argv[1]) + {offset})")
    flags = ("--ref", "ref.py", "--gen", "gen.py", "--count", "2", "--data", data, "--force")
    return memory.run("suite", *flags, *["--format", layout] * bool(layout), status=status)


def at_call(monkeypatch, method, number, action):
    """Do something just before that call of a method of Path, counted from 0."""
    real, calls = getattr(Path, method), count()

    def watched(*arguments):
        if next(calls) == number:
            action()
        return real(*arguments)

    monkeypatch.setattr(Path, method, watched)


def full_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize("trouble", [full_disk, ctrl_c])
@pytest.mark.parametrize(
    ("method", "number"),
    [("write_bytes", 0), ("write_bytes", 1), *(("replace", n) for n in range(4))],
)
def test_trouble_at_any_step_leaves_one_whole_set(tmp_path, monkeypatch, trouble, method, number):
    write_whole(tmp_path, OLD.items())
    at_call(monkeypatch, method, number, trouble)
    told = []
    with pytest.raises(KeyboardInterrupt if trouble is ctrl_c else DuipaiError):
        write_whole(tmp_path, NEW.items(), LEAVING, lambda: told.append(True))
    is_new = trouble is ctrl_c and method == "replace"
    assert written(tmp_path) == ({**NEW, "3.in.edited1": b"edited"} if is_new else OLD)
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == [
        "made" if is_new else "gone"
    ]
    assert bool(told) == is_new


@pytest.mark.parametrize("number", [0, 1, 3, 5])
def test_force_mends_what_a_kill_leaves(memory, monkeypatch, number):
    suite(memory, "kattis", "d")
    killed = memory.path / "killed"
    at_call(monkeypatch, "replace", number, lambda: shutil.copytree(memory.path / "d", killed))
    suite(memory, "kattis", "d", offset=10)
    suite(memory, "kattis", "killed", offset=10)
    # Old tests that the new configuration does not know may have been edited, so they are kept.
    mended = {name: data for name, data in written(killed).items() if ".edited" not in name}
    assert mended == written(memory.path / "d")


@pytest.mark.parametrize("command", ["init", "gen --gen gen.py --seeds 1-3 --data"])
def test_other_commands_write_all_or_nothing(memory, monkeypatch, command):
    memory.write("gen.py", "print(1)")
    at_call(monkeypatch, "replace", 2, full_disk)
    assert "No space left" in memory.run(*command.split(), "new/folder", status=2).err
    assert not (memory.path / "new").exists()
    memory.run(*command.split(), "new/folder")


def test_a_generator_that_breaks_leaves_no_inputs(memory):
    memory.write("gen.py", "import sys\nprint(1 // (3 - int(sys.argv[1])))")
    memory.run("gen", "--gen", "gen.py", "--seeds", "1-3", "--data", "d", status=2)
    assert not (memory.path / "d").exists()


@pytest.mark.parametrize(("layout", "name"), EDITED_FILES.items())
def test_only_an_edited_file_is_kept(memory, layout, name):
    suite(memory, layout, "d")
    file = memory.path / "d" / name
    file.write_bytes(edited := file.read_bytes() + b"# mine\n")
    assert f"{name}.edited1" in suite(memory, layout, "d", offset=10).err
    assert "edited" not in suite(memory, layout, "d", offset=20).err
    copies = {n: data for n, data in written(memory.path / "d").items() if "edited" in n}
    assert copies == {f"{name}.edited1": edited}


@pytest.mark.parametrize(("layout", "name"), EDITED_FILES.items())
def test_an_edited_file_in_a_zip_is_kept_beside_it(memory, layout, name):
    suite(memory, layout, "d.zip")
    shutil.unpack_archive(memory.path / "d.zip", memory.path / "d")
    file = memory.path / "d" / name
    file.write_bytes(edited := file.read_bytes() + b"# mine\n")
    memory.write("d/statement/problem.en.md", "Repeat it.")
    shutil.make_archive(memory.path / "d", "zip", memory.path / "d")
    assert "d.zip.edited1" in suite(memory, layout, "d.zip", offset=10).err
    assert written(memory.path / "d.zip.edited1") == {name: edited}
    with zipfile.ZipFile(memory.path / "d.zip", "a") as archive:
        assert archive.read("statement/problem.en.md") == b"Repeat it."
        assert b"mine" not in archive.read(name)
        archive.writestr("notes.txt", "mine")
    assert "more than tests" in suite(memory, layout, "d.zip", status=2).err


def test_a_test_on_no_list_is_kept_unless_it_comes_again(tmp_path):
    folder, warnings = tmp_path / "d", []
    write_whole(folder, [("1.in", b"same"), ("9.in", b"mine")])
    write_set(folder, {"1.in": b"same"}, tmp_path / "corpus", warnings.append)
    assert written(folder) == {"1.in": b"same", "9.in.edited1": b"mine"} and len(warnings) == 1
