import os
import pwd
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from kortspill.envs.jit import cache
from kortspill.envs.jit.cache import Cache

CODE = bytes(range(256)) * 4


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KORTSPILL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / "cache"


@pytest.fixture
def homeless(monkeypatch):
    for name in ("KORTSPILL_CACHE", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)


def test_damage_anywhere_is_a_miss(folder):
    Cache().write("a", CODE)
    Cache().write("b", CODE)
    path = folder / "a.kernel"
    whole = path.read_bytes()
    flipped = (whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :] for place in range(len(whole)))
    for data in (*flipped, b"", whole[:32], whole[:-1], whole + b"\0", (folder / "b.kernel").read_bytes()):
        path.write_bytes(data)
        assert Cache().read("a") is None
    path.unlink()
    assert (Cache().read("a"), Cache().read("b")) == (None, CODE)


def test_the_least_recently_used_go_and_other_files_stay(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 3500)
    for age, digest in enumerate("abc"):
        Cache().write(digest, CODE)
        os.utime(folder / f"{digest}.kernel", (age, age))
    (folder / "notes").write_bytes(CODE * 9)
    (folder / "killed.kernel.partial").touch()
    Cache().read("a")
    Cache().write("d", CODE)
    assert sorted(path.name for path in folder.iterdir()) == ["a.kernel", "c.kernel", "d.kernel", "notes"]


def test_writers_that_share_a_full_cache_keep_to_the_cap(folder, monkeypatch):
    def use(number):
        Cache().write(str(number % 9), CODE)
        return Cache().read(str(number % 9))

    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 3500)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(use, range(100))) - {None} == {CODE}
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 3500


def test_a_read_only_cache_is_read_and_new_kernels_are_kept_elsewhere(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    Cache().write("a", CODE)
    # Permissions would not stop root.
    monkeypatch.setattr(os, "access", lambda path, _: path != folder)
    monkeypatch.setattr(os, "utime", refuse)
    Cache().write("b", CODE)
    assert (Cache().read("a"), Cache().read("b"), len(list(folder.iterdir()))) == (CODE, CODE, 1)


def test_a_user_with_no_home_has_a_cache(homeless):
    Cache().write("a", CODE)
    assert Cache().read("a") == CODE


def test_a_temporary_folder_that_others_can_write_to_is_not_trusted(homeless):
    Cache().write("a", CODE)
    Cache().writable.chmod(0o777)
    Cache().write("a", CODE)
    assert (Cache().read("a"), Cache().writable) == (None, None)
