"""`duipai init`: a small working problem to start from."""

import shlex
from pathlib import Path

import click

from fuzz.errors import DuipaiError
from fuzz.report.words import one_line

_STARTERS = Path(__file__).parent / "starter"


@click.command()
@click.argument("folder", type=Path, default=".", metavar="[DIR]")
@click.option("--lang", type=click.Choice(["cpp", "python"]), default="cpp", help="Default cpp.")
def init(folder: Path, lang: str) -> None:
    """Start a problem folder with a small working problem.

    \b
    Example:
      duipai init my-problem --lang python
    """
    files = sorted(file for file in (_STARTERS / lang).iterdir() if file.is_file())
    targets = [folder / file.name for file in files]
    if taken := [target.name for target in targets if target.exists() or target.is_symlink()]:
        raise DuipaiError(f"{folder} has {', '.join(taken)} already: choose another folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file, target in zip(files, targets, strict=True):
            with target.open("xb") as copy:
                copy.write(file.read_bytes())
    except OSError as error:
        raise DuipaiError(f"cannot write in {folder}: {error.strerror}") from None
    print(one_line(f"Wrote {', '.join(file.name for file in files)} in {folder}. Now run:"))
    print(
        one_line(f"  cd {shlex.quote(str(folder))} && duipai" if folder != Path() else "  duipai")
    )
