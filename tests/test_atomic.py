import errno
import os

import pytest

from qeeditor.atomic import replacing, write_atomically
from qeeditor.errors import UserError


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "job.xlf"
    write_atomically(path, b"old")
    with pytest.raises(UserError, match="No space left"), replacing(path) as partial:
        partial.write_bytes(b"ne")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_a_folder_is_replaced_whole(tmp_path):
    for name in ("first", "second"):
        with replacing(tmp_path / "model") as partial:
            partial.mkdir()
            (partial / name).write_text(name)
    assert [path.name for path in tmp_path.rglob("*")] == ["model", "second"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_pipe_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(UserError, match="a pipe"):
        write_atomically(pipe, b"text")
    assert pipe.is_fifo()
