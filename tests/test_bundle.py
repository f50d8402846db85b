"""The check that ends a build, run here on the checkout."""

import ast
import os
import runpy
import subprocess
import sys

from core.export.registry import EXPORTS
from tests.helpers import ROOT


def self_check(samples, output):
    launcher = ROOT / "scripts" / "bundle" / "launcher.py"
    settings = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "scripts")])}
    command = [sys.executable, launcher, "--self-check", samples, output]
    ended = subprocess.run(command, env=settings, capture_output=True, timeout=240, check=False)
    return ended.returncode, (output / "check.txt").read_text(encoding="utf-8")


def test_the_check_of_a_built_program_writes_every_export(tmp_path):
    status, log = self_check(ROOT / "tests" / "files", tmp_path)
    assert status == 0, log
    wanted = {f"{kind}{suffix}" for kind, one in EXPORTS.items() for suffix in one.formats}
    assert wanted <= {path.name for path in (tmp_path / "zh_CN").iterdir()}


def test_the_check_fails_on_a_format_that_cannot_be_read(tmp_path):
    (tmp_path / "shops.csv").write_bytes(b"%PDF-1.7")
    status, log = self_check(tmp_path, tmp_path)
    assert status == 1
    assert "shops.csv did not open" in log


def test_no_import_however_late_needs_a_module_that_the_bundle_leaves_out():
    sources = [path for package in ("core", "gui") for path in (ROOT / package).rglob("*.py")]
    imports = {
        ast.unparse(node)
        for path in sources
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    left_out = runpy.run_path(ROOT / "scripts" / "bundle" / "contents.py")["LEFT_OUT_MODULES"]
    lines = ["import sys", f"sys.modules.update(dict.fromkeys({left_out}))", *sorted(imports)]
    lines = [line for line in lines if "__future__" not in line]
    subprocess.run([sys.executable, "-"], input="\n".join(lines).encode(), cwd=ROOT, check=True)
