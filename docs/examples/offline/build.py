"""Make the offline app's static files from the games that are installed. It needs npm."""

import argparse
import hashlib
import json
import shutil
import subprocess
import tempfile
import zipfile
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from trickengine import render

HERE = Path(__file__).parent
SHARED = HERE.parent / "server"
PYODIDE = "pyodide@314.0"
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
RUNTIME += ["python_stdlib.zip"]
PAGE = [HERE / name for name in ("index.html", "page.js", "worker.js", "manifest.json", "icon.svg")]
PAGE += [SHARED / "lobby.js", SHARED / "lobby.css"]
MODULES = ["trickengine", "attr", "attrs", "cattrs", "typing_extensions"]


def files_of(module: str) -> dict[str, bytes]:
    """An installed module or package. A compiled one has its source too, which is what runs."""
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        raise SystemExit(f"There is no module {module}.")
    origin = Path(spec.origin)
    if not spec.submodule_search_locations:
        return {origin.name: origin.read_bytes()}
    paths = (path for path in sorted(origin.parent.rglob("*")) if path.is_file())
    return {
        path.relative_to(origin.parent.parent).as_posix(): path.read_bytes()
        for path in paths
        if path.suffix not in (".pyc", ".pyi", ".so", ".pyd")
    }


def engine(others: list[str]) -> dict[str, bytes]:
    """All the Python, with entry points by which the engine finds the plugins."""
    plugins = entry_points(group="trickengine.games")
    files = {path.name: path.read_bytes() for path in (HERE / "app.py", SHARED / "host.py")}
    for module in sorted({*MODULES, *others, *(each.module.split(".")[0] for each in plugins)}):
        files |= files_of(module)
    lines = ["[trickengine.games]", *sorted(f"{each.name} = {each.value}" for each in plugins)]
    files["plugins-1.dist-info/entry_points.txt"] = "\n".join(lines).encode()
    return files


def build(folder: Path, others: list[str]) -> None:
    files = {path.name: path.read_bytes() for path in PAGE}
    files["card-table.js"] = render.table_script().encode()
    with tempfile.TemporaryDirectory() as scratch:
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Pyodide comes from npm, which is not on PATH. Install Node.js.")
        flags = ["--prefix=.", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
        subprocess.run([npm, "install", *flags, PYODIDE], cwd=scratch, check=True)
        for name in RUNTIME:
            files[f"pyodide/{name}"] = Path(scratch, "node_modules/pyodide", name).read_bytes()
        with zipfile.ZipFile(Path(scratch, "engine.zip"), "w") as archive:
            for name, content in engine(others).items():
                # With no date in it, the same code gives the same version.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        files["engine.zip"] = Path(scratch, "engine.zip").read_bytes()
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    heading = f'const VERSION = "{version}";\nconst FILES = {json.dumps(["./", *files])};\n'
    files["service-worker.js"] = heading.encode() + (HERE / "service-worker.js").read_bytes()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    size = sum(map(len, files.values()))
    print(f"Wrote {size / 1e6:.1f} MB. Try it with: python -m http.server -b 127.0.0.1 -d {folder}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=HERE / "build")
    parser.add_argument("--include", nargs="+", default=[], help="modules that a plugin imports")
    arguments = parser.parse_args()
    build(arguments.folder, arguments.include)
