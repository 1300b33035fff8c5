"""Confine a notebook with bubblewrap: it can read Python and treekit, and write its own folder."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

from treekit.course.files import PACKAGE, course_folder

SYSTEM = "/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache"
WALLS = "--unshare-all --cap-drop ALL --die-with-parent --new-session --proc /proc --dev /dev"
MEMORY = 4 * 2**30  # bytes


def confinement(private: list[Path]) -> tuple[list[str], str]:
    """bubblewrap's command, or else [], and what to tell the teacher. ``private`` is hidden."""
    # Not the whole of a clone of treekit, in which a teacher may keep anything.
    course = [course_folder("notebooks") / name for name in ("solutions", "translations")]
    python = sys.prefix, sys.base_prefix, site.getusersitepackages()
    readable = [*map(str, (*SYSTEM, *python, *course, PACKAGE, course_folder("datasets")))]
    command = ["prlimit", f"--data={MEMORY}", "bwrap", *WALLS.split(), "--tmpfs", "/tmp"]
    command += [word for path in readable for word in ("--ro-bind-try", path, path)]
    for path in private:
        if path.exists() and any(map(path.is_relative_to, readable)):
            command += (
                ["--tmpfs", str(path)] if path.is_dir() else ["--bind", os.devnull, str(path)]
            )
    fault = "bubblewrap, a Linux program, is not installed"
    if shutil.which("bwrap") and shutil.which("prlimit"):
        trial = subprocess.run([*command, sys.executable, "-V"], capture_output=True)
        if trial.returncode == 0:
            return command, "Each notebook is confined: no network, and only its student's files."
        fault = f"bubblewrap cannot start ({trial.stderr.decode(errors='replace').strip()})"
    return [], f"NOT CONFINED: {fault}. The students' code runs with your files and your network."


def environment(home: Path, confined: bool) -> dict[str, str]:
    kept = "PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH"
    paths = [*filter(os.path.isabs, sys.path), str(PACKAGE.parent)]
    return (
        {name: value for name, value in os.environ.items() if name in kept or not confined}
        | dict.fromkeys(("HOME", "USERPROFILE", "IPYTHONDIR", "MPLCONFIGDIR"), str(home))
        | dict.fromkeys(("PIP_DRY_RUN", "PIP_NO_INDEX", "CONDA_DRY_RUN", "OMP_NUM_THREADS"), "1")
        | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONHASHSEED": "0", "MPLBACKEND": ""}
    )
