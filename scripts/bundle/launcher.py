"""Where the built program starts. `--self-check SAMPLES OUTPUT` is for the build's last step."""

import sys
from pathlib import Path

from main import main

if sys.argv[1:2] == ["--self-check"]:
    from bundle.self_check import self_check

    sys.exit(self_check(*map(Path, sys.argv[2:])))
sys.exit(main())
