"""Long calls let other threads run, and end at Ctrl-C."""

import os
import signal
import subprocess
import sys
import threading
import time

import handrank
import numpy as np
import pytest
from helpers import ON_WINDOWS, not_on_windows

needs_special_files = not_on_windows("Windows has no /dev/zero or FIFO")

CHILD = """
import signal, sys, threading
import numpy as np
import handrank

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
hands = lambda row, count: np.broadcast_to(row, (count, *np.shape(row)))
if sys.platform == "win32":  # where no process can send Ctrl-C to one other alone
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
try:
    print("ready", flush=True)
    {call}
except KeyboardInterrupt as interrupt:
    print("interrupted inside" if interrupt.__traceback__.tb_next else "interrupted outside")
"""


@pytest.mark.parametrize(
    "call",
    [
        "handrank.rank(hands([0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40], 10**9), 'omaha')",
        "handrank.rank(hands(np.array('As Ks Qs Js Ts', object), 10**9))",
        "handrank.compare(hands(range(10), 10**9))",
        "handrank.deal(10**8)",
        "handrank.equity(['random'] * 6, trials=10**11)",
        pytest.param(
            "handrank.rank_file('/dev/zero', on_error='mark', threads=1)", marks=needs_special_files
        ),
        pytest.param("handrank.rank_file(sys.argv[1])", marks=needs_special_files),
    ],
)
def test_ctrl_c_interrupts(call, tmp_path):
    if not ON_WINDOWS:
        os.mkfifo(tmp_path / "silent")
    command = [sys.executable, "-c", CHILD.format(call=call), tmp_path / "silent"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "ready\n"
            if not ON_WINDOWS:
                time.sleep(0.2)
                child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=10)[0] == "interrupted inside\n"
            assert child.returncode == 0
        finally:
            child.kill()


def test_an_array_is_ranked_without_the_gil():
    """With a huge switch interval, the other thread runs only if the call lets go of the GIL."""
    cards = np.tile(handrank.deal(1000, seed=1, hands=1, hand_size=7), (1000, 1))
    handrank.rank(cards)  # a first call may import, which also lets go
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any(handrank.rank(cards).size and ran for _ in range(200))
    finally:
        sys.setswitchinterval(usual)
        other.join()
