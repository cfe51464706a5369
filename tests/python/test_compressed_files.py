"""Compressed files, also in a process that ignores SIGCHLD."""

import gzip
import signal

import handrank
import pytest
from helpers import ON_WINDOWS


@pytest.fixture(params=[signal.SIG_DFL, signal.SIG_IGN])
def on_child(request):
    if ON_WINDOWS:  # which has no such signal
        yield
        return
    old = signal.signal(signal.SIGCHLD, request.param)
    yield
    signal.signal(signal.SIGCHLD, old)


@pytest.mark.usefixtures("on_child")
def test_a_good_file_is_read_and_damage_is_named(tmp_path):
    path = tmp_path / "hands.gz"
    data = gzip.compress(b"As Ks Qs Js Ts\n" * 200_000, compresslevel=0)
    path.write_bytes(data)
    assert handrank.rank_file(path).tolist() == [1] * 200_000
    path.write_bytes(data[:1000] + b"ZzZz" + data[1004:])
    for read in handrank.rank_file, handrank.read_cards:
        with pytest.raises(OSError, match="damaged"):
            read(path)
