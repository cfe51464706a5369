"""`python -m handrank`: runs the program that was installed with this package."""

import os
import signal
import subprocess
import sys
from importlib import metadata
from typing import NoReturn


def run(path: str) -> NoReturn:
    if sys.platform == "win32":
        # Windows cannot replace a process. The program gets Ctrl-C too, and answers it.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        status = subprocess.call([path, *sys.argv[1:]])
        sys.exit(status if status < 2**31 else status - 2**32)  # exit takes a signed number
    # Python ignores these two, and a program that it starts would go on ignoring them.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(path, ["handrank", *sys.argv[1:]])


def main() -> None:
    for file in metadata.files("handrank") or []:
        if file.name in ("handrank", "handrank.exe") and os.path.isfile(path := str(file.locate())):
            run(path)
    sys.exit("handrank: the program is not installed here; 'pip install' it without --editable")


if __name__ == "__main__":
    main()
