import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def test_mypy_passes_right_use_without_any_and_rejects_each_mistake(tmp_path):
    pytest.importorskip("mypy")
    names = ["right.py", "words.py", "wrong.py", "wrong_plugin.py"]
    for name in names:
        shutil.copy(HERE / name, tmp_path)
    (tmp_path / "mypy.ini").write_text(
        "[mypy]\nstrict = true\n[mypy-right]\ndisallow_any_expr = true"
    )
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", *names]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    marked = [
        (name, str(number), line.split("  # ")[1])
        for name in names
        if name.startswith("wrong")
        for number, line in enumerate((HERE / name).read_text().splitlines(), 1)
        if "  # " in line
    ]
    found = re.findall(r"^(\S+):(\d+): error: .*\[(.+)\]$", report, re.MULTILINE)
    assert sorted(found) == sorted(marked), report
