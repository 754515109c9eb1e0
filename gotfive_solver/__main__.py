"""The `gotfive-solve` script, and `python -m gotfive_solver`."""

import gc
import os
import sys

_INTERRUPTED = 130


def _run() -> None:
    # Imports make no garbage worth collecting, and looking for it is a tenth of a short run.
    gc.set_threshold(100_000)
    # The matrices here are tiny: BLAS threads would only fight `simulate`'s workers for cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from gotfive_solver._cli.app import main

        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = _INTERRUPTED
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    _run()
