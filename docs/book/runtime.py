"""Pack the course for the reader to download, and Python for the browser to run."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from docs.book.pages import named_copy
from treekit.course.masters import masters

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# The platform and the version of Python are those of the Pyodide in package.json.
WHEELS = "--platform pyemscripten_2026_0_wasm32 --python-version 3.14 numpy==2.6.0 polib==1.2.0"
LIBRARY = "treekit/**/[!.]*.*[!c] datasets/*.* notebooks/**/*.po notebooks/solutions/[0-9]*.*"
# Not notebooks/exercises, which in a clone may hold somebody's answers. `treekit init` makes them.
COURSE = "*.md *.toml requirements.txt docs/*.md docs/images/* notebooks/[!.]*.* notebooks/text*/*"


def run(program: str, *arguments: str | Path, folder: Path = HERE) -> None:
    if (found := shutil.which(program)) is None:
        sys.exit(f"{program} is not installed. docs/publishing.md says how to get it.")
    subprocess.run([found, *arguments], cwd=folder, check=True)


def pack(target: Path, patterns: str) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted({path for pattern in patterns.split() for path in ROOT.glob(pattern)}):
            archive.write(path, path.relative_to(ROOT))


def stage_runtime(site: Path, scratch: Path) -> dict[str, object]:
    """Write the files that all languages share, and return what js/build.js finds out."""
    folder, solved, found = site / "python", scratch / "solved.json", scratch / "found.json"
    run(sys.executable, *f"-m pip download -q --only-binary :all: {WHEELS} -d".split(), folder)
    pack(folder / "treekit.zip", f"{LIBRARY} docs/book/kernel.py")
    pack(site / "treekit-course.zip", f"{LIBRARY} {COURSE}")
    copies = {master.path.stem: named_copy(master, solved=True) for master in masters().values()}
    solved.write_text(json.dumps(copies), "utf-8")
    run("npm", "install", "--prefer-offline", "--no-save")
    run("node", "js/build.js", folder, solved, found)
    return json.loads(found.read_bytes())
