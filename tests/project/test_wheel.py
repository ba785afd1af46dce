"""The installed product, away from the checkout."""

import shutil
import site
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support import EXAMPLES, ROOT, needs


def test_a_wheel_works_beside_the_users_own_modules(project):
    needs("build", "g++")
    base = project.path.parent
    junk = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "counterexamples")
    shutil.copytree(ROOT, base / "source", ignore=junk)
    project.run(
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "-o",
        base,
        base / "source",
        program=[sys.executable],
    )
    # The new environment borrows our dependencies by path, which leaves out our editable install.
    venv.create(base / "env", symlinks=True)
    python = base / "env" / "bin" / "python"
    install = ("--python", python, "install", "--no-deps", "--no-index", *base.glob("*.whl"))
    project.run("-m", "pip", *install, program=[sys.executable])
    packages = Path(sysconfig.get_path("purelib", vars={"base": str(base / "env")}))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    project.write("solvers.py", "raise SystemExit('the wrong solvers')")
    project.write("generators/__init__.py", "raise SystemExit('the wrong generators')")
    assert (
        str(packages)
        in project.run("-c", "import fuzz; print(fuzz.__file__)", program=[python]).out
    )
    assert (packages / "fuzz" / "py.typed").exists()
    script = {"program": [base / "env" / "bin" / "duipai"]}
    assert (
        "392" in project.run("--seeds", "1-400", "--walk", "12", program=[python, "-m", "fuzz"]).out
    )
    project.run(EXAMPLES / "knights" / "wrong" / "solved_board.cpp", status=1, **script)
    project.run("report", "--html", "r.html", **script)
    assert "solved_board" in (project.path / "r.html").read_text()
    project.run("init", "p", **script)
    assert "as declared" in project.run("--seeds", "1-50", cwd=project.path / "p", **script).out
