"""How both programs run as a process, and end when interrupted or unable to write."""

import atexit
import errno
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from abbina.cli import console
from abbina.messages import Message


def exit_with(main: Callable[[], int], output_failed: int) -> NoReturn:
    code = None
    # Registered first, so it runs after every library's own handler. It spares Python the freeing
    # of each object, which takes as long as pairing 200 players.
    atexit.register(lambda: code is None or os._exit(code))
    try:
        code = main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes again
        if _is_closed_pipe(error):  # the reader, such as `head`, has seen enough
            code = 141
        else:
            console.fail(Message("cli.system", reason=str(error)))
            code = output_failed
    sys.stderr.flush()
    sys.exit(code)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports it as it does a file's bad name."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or error.errno == errno.EPIPE
