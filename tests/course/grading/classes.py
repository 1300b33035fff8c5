"""Downloads as the platforms give them, and the command that marks them."""

import io
import shutil
import subprocess
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace

import pandas as pd
import pytest

from treekit.course import cli

GINI = "01_gini.ipynb"
MOODLE_HEADER = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
)


def moodle_row(number, name, grade="", comment="", maximum="100.00"):
    return (
        f'"Participant {number}","{name}",s{number}@example.org,"Submitted for grading",{grade},'
        f'{maximum},Yes,"Monday, 2 March 2026, 10:15 AM",-,"{comment}"\n'
    )


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def lay_out(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in [folder, *folder.rglob("*")] if path.is_file()}


def grade(download, *options):
    """Run the command on a console that has only GBK."""
    before, stop = contents(download), None
    console = io.TextIOWrapper(io.BytesIO(), "gbk", write_through=True)
    with redirect_stdout(console), redirect_stderr(io.StringIO()) as bar:
        try:
            cli.main(["grade", str(download), *map(str, options)])
        except SystemExit as error:
            stop = str(error)
    assert contents(download) == before
    output = download.with_name(f"{download.name.removesuffix('.zip')}-grades")
    assert output.exists(), stop
    table = pd.read_csv(output / "grades.csv", index_col=0, keep_default_na=False, dtype=str)
    return SimpleNamespace(
        table=table,
        said=console.buffer.getvalue().decode("gbk"),
        bar=bar.getvalue(),
        stop=stop,
        output=output,
        feedback=lambda student: next((output / "feedback" / student).iterdir()).read_text("utf-8"),
    )


def require_bubblewrap():
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    if not shutil.which("bwrap") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("bubblewrap cannot start here")
