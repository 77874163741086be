"""A write that the system refuses, or that the user stops, leaves the folder as it was."""

import signal
import threading
from contextlib import contextmanager

import numpy as np
import pytest
from scipy.sparse import csc_array

from corpusdb.errors import CorpusError
from corpusdb.export import files, matlab
from corpusdb.export.files import write_arrays

resource = pytest.importorskip("resource", reason="File size limits are a Unix feature")
pytestmark = pytest.mark.filterwarnings("ignore::corpusdb.errors.CorpusWarning")

RANDOM = np.random.default_rng(0)
VARIABLES = {
    "X": csc_array(RANDOM.random((100, 100))),
    "terms": [RANDOM.bytes(500).hex() for _ in range(300)],
}


@pytest.fixture(params=["5.mat", "7.mat", "a.npz", "a.mtx"])
def earlier_export(request, tmp_path, monkeypatch):
    if request.param == "7.mat":
        monkeypatch.setattr(matlab, "VERSION_5_LIMIT", 10)
    path = tmp_path / request.param
    write_arrays(path, {"X": csc_array(np.eye(2)), "terms": ["a", "b"]})
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@contextmanager
def disk_full_after(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


# At the last size, the Matrix Market file is complete and its labels fail.
@pytest.mark.parametrize("size", [0, 3000, 60_000, 290_000])
def test_a_full_disk(earlier_export, size):
    before = contents(earlier_export.parent)
    message = rf"Cannot write .*{earlier_export.stem}\.\S+: File too large"
    with pytest.raises(CorpusError, match=message), disk_full_after(size):
        write_arrays(earlier_export, VARIABLES)
    assert contents(earlier_export.parent) == before


def test_ctrl_c(earlier_export, monkeypatch):
    interrupts = [signal.SIGINT]

    def interrupt_once(amount):
        if interrupts:
            signal.pthread_kill(threading.main_thread().ident, interrupts.pop())

    @contextmanager
    def progress(*_, **__):
        yield interrupt_once

    monkeypatch.setattr(files, "progress", progress)
    before = contents(earlier_export.parent)
    # A shell starts background jobs with Ctrl-C ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            write_arrays(earlier_export, VARIABLES)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert contents(earlier_export.parent) == before
