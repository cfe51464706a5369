"""`python -m handrank`: runs the program that was installed with this package."""

import os
import signal
import sys
from importlib import metadata


def main() -> None:
    for file in metadata.files("handrank") or []:
        if file.name == "handrank" and os.path.isfile(path := str(file.locate())):
            # Python ignores these two, and a program that it starts would go on ignoring them.
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            os.execv(path, ["handrank", *sys.argv[1:]])
    sys.exit("handrank: the program is not installed here; 'pip install' it without --editable")


if __name__ == "__main__":
    main()
