"""The `parlour` command."""

import os
import shutil
import signal
import sys
import sysconfig

from parlour._native import run_command


def main() -> None:
    """Runs the command line, and exits."""
    # Python's own handler would only set a flag that the command never looks at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A `py:` bot runs on the interpreter that has this package.
    os.environ.setdefault("PARLOUR_PYTHON", sys.executable)
    program = shutil.which("parlour", path=sysconfig.get_path("scripts")) or sys.argv[0]
    sys.exit(run_command(program, ["parlour", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
