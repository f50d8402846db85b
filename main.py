"""Start SlopeLab: `fit` and `generate` work on the command line, anything else opens the window."""

import gc
import os
import sys
from pathlib import Path

LIBRARY_SETTINGS = {
    # Our matrices are small, and on a busy machine OpenBLAS's waiting threads slow a fit 20-fold.
    "OPENBLAS_NUM_THREADS": "1",
    # Arrow's allocator asks Linux for huge pages, and can wait longer for them than a read takes.
    "MIMALLOC_ALLOW_THP": "0",
}


def main() -> int:
    # Installed, `core` and `gui` live inside the package, not at the top of site-packages.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    for name, value in LIBRARY_SETTINGS.items():
        os.environ.setdefault(name, value)
    arguments = sys.argv[1:]
    if arguments[:1] == ["fit"]:
        # Imports make no garbage, and searching for it would take a fifth of their time.
        gc.disable()
        from core.cli.loading import begin_reading

        begun = begin_reading(arguments[1:])
        from core.cli.fit import fit

        gc.freeze()
        gc.enable()
        return fit(arguments[1:], begun)
    if arguments[:1] == ["generate"]:
        from core.cli.generate import generate

        return generate(arguments[1:])

    from core.cli.arguments import window_parser

    options = window_parser().parse_args(arguments)

    from gui.app import run

    return run(options.file)


if __name__ == "__main__":
    sys.exit(main())
