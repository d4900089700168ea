"""Writing users' files: refusals come before the work, and a finished result is never lost.

The rules of Windows are simulated: a file that is open cannot be replaced.
"""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import warwright as ww
from warwright.formats.files import write

COMMANDS = {
    "cost": ("cost", "Ghouls", "-o", "out.csv"),
    "page": ("show", "Ghouls", "--html", "out.html"),
    "export": ("export", "Barrow Host", "-o", "out.toml"),
    "import": ("import", "Barrow Host", "-o", "out.txt"),
    "matrix": ("matrix", "Ghouls", "Zombies", "-o", "out.csv"),
    "balance": ("balance", "Ghouls", "-o", "out.xlsx"),
    "battle": ("battle", "Barrow Host", "Barrow Host", "--html", "out.html"),
    "log": ("battle", "Barrow Host", "Barrow Host", "--log", "out.json"),
    "optimise": ("optimise", "Barrow Host", "-o", "out.toml"),
    "exploits": ("exploits", "arcana", "--fix", "out.toml"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    (tmp_path / "temp").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    monkeypatch.setattr("warwright.formats.files._PAUSES", (0,) * 8)
    return tmp_path / "work"


def denied(*_, **__):
    raise PermissionError(errno.EACCES, "Access is denied")


def deny(monkeypatch, owner, function, when):
    real = getattr(owner, function)
    monkeypatch.setattr(owner, function, lambda *a, **k: (denied if when(*a) else real)(*a, **k))


def held(folder):
    return {path.name: path.read_text(encoding="utf-8-sig") for path in folder.iterdir()}


@pytest.fixture
def _no_work(monkeypatch):
    monkeypatch.setattr("warwright.library.library.Library.__init__", lambda *_, **__: 1 / 0)


@pytest.mark.usefixtures("_no_work")
@pytest.mark.parametrize("command", COMMANDS)
class TestBeforeTheWork:
    def test_a_missing_folder_is_refused(self, run, command):
        *arguments, name = COMMANDS[command]
        status, _, err = run(*arguments, f"nowhere/{name}")
        assert (status, "folder that does not exist" in err) == (2, True)

    def test_a_read_only_folder_is_refused(self, run, command, monkeypatch):
        monkeypatch.setattr(Path, "touch", denied)
        status, _, err = run(*COMMANDS[command])
        assert (status, "a folder that you may write to" in err) == (2, True)

    def test_a_read_only_file_is_refused_even_with_force(self, run, command, folder):
        path = Path(COMMANDS[command][-1])
        path.write_text("mine")
        path.chmod(0o444)
        status, _, err = run(*COMMANDS[command], "--force")
        assert (status, "is read-only" in err, held(folder)) == (2, True, {path.name: "mine"})

    def test_a_file_that_a_spreadsheet_has_open_is_refused(self, run, command, monkeypatch):
        path = Path(COMMANDS[command][-1])
        path.write_text("mine")
        deny(monkeypatch, Path, "open", lambda opened, *_: opened == path)
        status, _, err = run(*COMMANDS[command], "--force")
        assert (status, "Close the file" in err) == (2, True)


def test_a_result_goes_beside_a_file_that_was_opened_meanwhile(run, folder, monkeypatch):
    Path("out.html").write_text("mine")
    deny(monkeypatch, os, "replace", lambda _, target: Path(target).name == "out.html")
    status, out, err = run(*COMMANDS["page"], "--force")
    assert (status, "Ghouls" in out, "Wrote" in err) == (2, True, False)
    assert "Close the file" in err
    assert "saved as out-2.html" in err
    files = held(folder)
    assert (files.pop("out.html"), "Ghouls" in files.pop("out-2.html"), files) == ("mine", True, {})


def test_python_still_gets_its_result_and_the_sheet_goes_elsewhere(tmp_path, monkeypatch):
    deny(monkeypatch, os, "replace", lambda _, target: "temp" not in Path(target).parts)
    with pytest.warns(ww.InputWarning, match="saved as .*out.csv instead"):
        result = ww.matrix("Ghouls", "Zombies", output="out.csv", jobs=1)
    assert len(result.units) == 2
    (sheet,) = held(tmp_path / "temp").values()
    assert sheet.count("Zombies") == 2


def test_a_save_waits_for_a_reader_to_finish(folder, monkeypatch):
    Path("unit.toml").write_text("old")
    reads = iter([True, True, True, False])
    deny(monkeypatch, os, "replace", lambda *_: next(reads))
    write(Path("unit.toml"), "new", replace=True)
    assert held(folder) == {"unit.toml": "new"}


def test_what_a_killed_run_left_is_cleared_by_a_later_one(folder, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(os, "fsync", lambda _: sys.exit())
        killed.setattr(Path, "unlink", lambda _: None)
        for name in ("same.json", "old.json", "busy.json"):
            before = set(folder.iterdir())
            with pytest.raises(SystemExit):
                write(Path(name), name)
            if name == "old.json":
                os.utime(*set(folder.iterdir()) - before, (0, 0))
    write(Path("same.json"), "whole")
    # A fresh draft of another file may be another command's, still at work.
    assert sorted(held(folder).values()) == ["busy.json", "whole"]


class FullDisk(io.RawIOBase):
    def writable(self):
        return True

    def write(self, _):
        raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("flags", [(), ("--json",), ("--toml",)])
def test_output_that_cannot_be_printed_is_saved(run, flags, tmp_path, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("sys.stdout", io.TextIOWrapper(io.BufferedWriter(FullDisk())))
        status, _, err = run("show", "Ghouls", *flags)
    assert (status, "No space left" in err) == (2, True)
    (saved,) = (tmp_path / "temp").iterdir()
    assert saved.name in err
    assert "Ghouls" in saved.read_text(encoding="utf-8")


def test_a_reader_that_stops_early_changes_no_exit_status():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "warwright", "show", "Ghouls"]
    ran = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (0, b"")
