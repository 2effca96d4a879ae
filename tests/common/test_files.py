import errno
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from kortspill.common.errors import KortspillError
from kortspill.common.files import check_unused, clear_partials, locked, partial_folder, write_atomically
from tests.support.playing import run_python

KILLED = """
import os, signal
from pathlib import Path
from kortspill.common.files import partial_folder, write_atomically

os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
with partial_folder(Path("bot")) as folder:
    (folder / "model.onnx").touch()
    write_atomically(Path("best"), b"half of it")
"""


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_next_writer_clears_what_a_killed_one_left(tmp_path):
    assert run_python("-c", KILLED, cwd=tmp_path).returncode == -signal.SIGKILL
    assert [path.suffix for path in tmp_path.iterdir()] == [".partial"] * 2
    check_unused(tmp_path)
    write_atomically(tmp_path / "best", b"new")
    with partial_folder(tmp_path / "other") as folder:
        folder.rename(tmp_path / "other")
    assert (names(tmp_path), (tmp_path / "best").read_bytes()) == (["best", "other"], b"new")


def test_a_run_clears_its_own_folder_and_no_other(tmp_path):
    (tmp_path / "download.zip.partial").touch()
    (tmp_path / "notes").touch()
    with pytest.raises(KortspillError, match="already exists"), locked(tmp_path, "run"):
        check_unused(tmp_path, (".lock",))
    with partial_folder(tmp_path / "bot"):
        write_atomically(tmp_path / "record", b"")
    assert "download.zip.partial" in names(tmp_path)
    with locked(tmp_path, "run"):
        pass
    assert not list(tmp_path.glob("*.partial"))


def test_a_live_writer_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: clear_partials(tmp_path, "*"))
    with partial_folder(tmp_path / "bot") as first, partial_folder(tmp_path / "bot"):
        write_atomically(tmp_path / "best", b"whole")
        assert first.is_dir()
    assert (names(tmp_path), (tmp_path / "best").read_bytes()) == (["best"], b"whole")


def test_writers_of_one_file_never_mix(tmp_path):
    def write(number):
        write_atomically(tmp_path / "file", bytes([number]) * 1000 * number)
        clear_partials(tmp_path, "*")
        return (tmp_path / "file").read_bytes()

    with ThreadPoolExecutor(8) as pool:
        assert all(data == data[:1] * 1000 * data[0] for data in pool.map(write, range(1, 100)))
    assert names(tmp_path) == ["file"]


def test_a_full_disk_names_the_output_and_leaves_the_old_one(tmp_path, monkeypatch):
    def fill(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    write_atomically(tmp_path / "file", b"old")
    monkeypatch.setattr(os, "fsync", fill)
    with pytest.raises(OSError, match=r"No space left.*/file'$"):
        write_atomically(tmp_path / "file", b"new")
    with pytest.raises(OSError, match=r"No space left.*/bot'$"), partial_folder(tmp_path / "bot") as folder:
        write_atomically(folder / "model.onnx", b"new")
    assert (names(tmp_path), (tmp_path / "file").read_bytes()) == (["file"], b"old")


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"none/file'$"):
        write_atomically(tmp_path / "none" / "file", b"")
