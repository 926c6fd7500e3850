"""Hold each core package to 95% of its branches. The ``coverage`` session runs this last."""

import json
import subprocess
import sys

report = subprocess.check_output([sys.executable, "-m", "coverage", "json", "-q", "-o", "-"])
files = {path.replace("\\", "/"): data for path, data in json.loads(report)["files"].items()}
shares = []
for package in ("cards", "engine", "primitives", "games"):
    counts = [data["summary"] for path, data in files.items() if f"trickengine/{package}/" in path]
    covered = sum(count["covered_branches"] for count in counts)
    branches = sum(count["num_branches"] for count in counts)
    shares.append(covered / branches)
    print(f"{package}: {covered} of {branches} branches, {shares[-1]:.1%}")
sys.exit(min(shares) < 0.95)
