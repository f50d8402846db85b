"""What the tests of the exports share."""

from core.project.display import Display
from tests.helpers import snapshot_showing, trained

NASTY = '_<script>alert(1)</script> $\\bad{$ """\'); raise SystemExit(7) #'


def snapshot_of(problem, run=None, **display):
    run = run or trained(problem)
    return snapshot_showing(problem, run, (run,), Display(**display), None)
