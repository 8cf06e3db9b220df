import errno
from pathlib import Path

import pytest

from sentiglot_pipeline.cache import cached


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTIGLOT_CACHE_DIR", str(tmp_path))


def test_a_damaged_file_is_made_again(tmp_path):
    assert cached("stage", "key", list, "abc") == list("abc")
    (path,) = tmp_path.rglob("*.pickle")
    whole = path.read_bytes()
    for damaged in (*(whole[:size] for size in range(len(whole))), bytes(len(whole))):
        path.write_bytes(damaged)
        assert cached("stage", "key", list, "abc") == list("abc")
        assert cached("stage", "key", pytest.fail) == list("abc")


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def fill(path, data):
        path.write_text("cut")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(OSError, match="No space"):
        cached("stage", "key", list, "abc")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
