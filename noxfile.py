"""The project's checks. ``nox --list`` tells what each is for."""

import os
import shutil
import tarfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.sessions = ["lint", "types", "tests", "docs"]
# Where it is installed, as by nox[uv], uv takes seconds over what takes pip minutes.
nox.options.default_venv_backend = "uv|virtualenv"
# It writes no bytecode, so with this set every process would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

PROJECT = nox.project.load_toml("pyproject.toml")
PLUGINS = ["oh_hell", "schafkopf", "schnapsen", "tarok"]
PAGES = ["card_table", "firefox", "offline_app", "server_page", "viewer"]
IN_A_BROWSER = [f"tests/render/test_{name}.py" for name in PAGES]
SAMPLE = str(Path("docs/examples/euchre.jsonl").resolve())
RELEASE_1_0 = "a3e2eac"
RELEASE_1_1 = "7ec52fb"
# The wheels that this run of nox has built.
WHEELS = {}


def group(*names):
    return nox.project.dependency_groups(PROJECT, *names)


def expect_build(session, *, compiled):
    """A build that fell back to plain Python must not pass for a compiled one, or the reverse."""
    version = session.run("trickengine", "--version", silent=True)
    if ("(compiled)" in version) != compiled:
        session.error(f"This is the wrong build: {version}")


def wheel_of(session, *, compiled):
    """The checkout as a wheel, which is built once for all the sessions of a run.

    It is not left to the installer, as uv's cache would not tell the two builds apart.
    """
    key = (session.python, compiled)
    if key not in WHEELS:
        folder = Path(session.virtualenv.location, "wheel").resolve()
        shutil.rmtree(folder, ignore_errors=True)
        if session.venv_backend == "uv":
            build = ["uv", "build", "--wheel", f"--out-dir={folder}"]
        else:
            build = ["python", "-m", "pip", "wheel", "--no-deps", f"--wheel-dir={folder}"]
        pure = {"TRICKENGINE_PURE": "0" if compiled else "1"}
        session.run_install(*build, ".", env=pure, silent=True)
        # Under --no-install there is no wheel, and none is needed.
        WHEELS[key] = str(next(folder.glob("*.whl"), ""))
    return WHEELS[key]


def install(session, *others, compiled=False):
    """Install the package from a wheel, with its extras and the example plugins."""
    wheel = wheel_of(session, compiled=compiled)
    plugins = [f"./docs/examples/{name}" for name in PLUGINS]
    # Forced, as an environment that is used again has an older build under the same version.
    session.install("--force-reinstall", "--no-deps", wheel, *plugins)
    session.install(f"{wheel}[cli,learning,sql,testing]", *others)
    expect_build(session, compiled=compiled)


def install_for_tests(session, *, compiled):
    """OpenSpiel has no wheel for some Pythons and systems. Outside CI its tests then skip."""
    install(session, *group("tests"), compiled=compiled)
    allowed = [0] if os.environ.get("CI") else [0, 1]
    session.install("--only-binary=open_spiel", *group("peer"), success_codes=allowed)


def pytest(session, *arguments):
    spread = ["-n", "auto", "--maxprocesses=4", "--dist=worksteal"]
    session.run("pytest", "-q", *spread, *arguments, *session.posargs)


@nox.session
def tests(session):
    """The test suite and the manual's examples on the plain build, but for the browser's tests."""
    install_for_tests(session, compiled=False)
    pytest(session, *(f"--ignore={path}" for path in IN_A_BROWSER))


@nox.session
def compiled(session):
    """The suite on the compiled build, the browser's tests too. CI has time for a part of it."""
    install_for_tests(session, compiled=True)
    # The tests of the code that is compiled, and of what differs between the builds.
    part = ["cards", "engine", "games", "golden", "primitives", "search", "wire"]
    part += ["release_1_0", "release_1_1", "test_build.py", "test_secrets.py", "test_signals.py"]
    paths = [*(f"tests/{name}" for name in part), *IN_A_BROWSER]
    pytest(session, *(paths if os.environ.get("CI") else []))


@nox.session
def coverage(session):
    """At least 95% of the branches of each of cards, engine, primitives and games."""
    install(session, "jsonschema", "pytest", "pytest-cov", "pytest-xdist")
    folders = ["cards", "engine", "games", "golden", "primitives"]
    # These reach the games' bots, the rulings, and the words for events, prompts and options.
    folders += ["bots/test_basic.py", "bots/test_basic_skat.py", "bots/test_basic_spades.py"]
    folders += ["bots/test_bridge_bot.py", "records/test_rulings.py", "render/test_telling.py"]
    folders += ["wire/test_details.py", "wire/test_prompts.py", "wire/test_settings.py"]
    # These reach old pickles, assumed cards, a hand that stops short, and a game's declared words.
    folders += ["release_1_1", "testing/test_open_cards.py", "records/test_replayer.py"]
    folders += ["wire/test_schema.py"]
    # These reach the games' reasons, and how they word a result.
    folders += ["analysis/test_reasons.py", "render/test_own_looks.py"]
    # These are slow when traced. The tests session runs them.
    slow = "naive or house_rules_at_random or _law or full_enumeration or fair_share or every_clash"
    paths = [f"tests/{folder}" for folder in folders]
    pytest(session, "--cov", "--cov-report=", "-k", f"not ({slow})", *paths)
    session.run("python", "-m", "tests.branches")


@nox.session
def lint(session):
    """Ruff on all code, and the layers of the package."""
    session.install(*group("lint"))
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports", env={"PYTHONPATH": "src"})


@nox.session
def types(session):
    """Strict mypy on the source and the examples, and pyright on the examples."""
    install(session, *group("types"))
    session.run("mypy", "src", "docs/examples", "tests/typing/members.py")
    session.run("pyright")


@nox.session
def typescript(session):
    """Every game's schema as TypeScript, and a client under ``tsc --strict``. It needs npm."""
    install(session)
    scratch = Path(session.create_tmp()).resolve()
    for source in ("docs/examples/typescript/client.ts", "tests/wire/mistakes.ts"):
        shutil.copy(source, scratch)
    listed = session.run("trickengine", "games", silent=True).splitlines()
    with session.chdir(scratch):
        tools = ["json-schema-to-typescript@16", "typescript@7"]
        session.run("npm", "install", "--prefix=.", "--no-package-lock", *tools, external=True)
        json2ts, tsc = (str(scratch / "node_modules/.bin" / name) for name in ("json2ts", "tsc"))
        for game in [line for line in listed if not line.startswith(" ")]:
            Path(f"{game}.json").write_text(session.run("trickengine", "schema", game, silent=True))
            files = [f"{game}.json", f"{game}.d.ts"]
            session.run(json2ts, *files, "--no-additionalProperties", external=True)
        sources = [path.name for path in scratch.glob("*.ts")]
        session.run(tsc, "--strict", "--noEmit", *sources, external=True)
    shutil.rmtree(scratch)


@nox.session
def browser(session):
    """The card table at every step of every game, at all sizes, in Chromium and Firefox."""
    install(session, *group("tests"))
    session.env["TRICKENGINE_EVERY_TABLE"] = "1"
    pytest(session, *IN_A_BROWSER)


@nox.session
def docs(session):
    """Build the manual in docs/_build, with no warnings."""
    install(session, *group("docs"))
    session.run("sphinx-build", "-q", "-E", "-W", "--keep-going", "docs", "docs/_build")


def expect_whole(session, archive):
    """The source archive holds every file of the repository, but for those of git and CI."""
    tracked = session.run("git", "ls-files", silent=True, external=True).splitlines()
    with tarfile.open(archive) as opened:
        held = {name.partition("/")[2] for name in opened.getnames()}
    if missing := [name for name in tracked if name not in held and not name.startswith(".")]:
        session.error(f"The source archive lacks {missing}")


# With pip, as most users will install it.
@nox.session(python=["3.10", "3.15"], venv_backend="virtualenv")
def installs(session):
    """From a wheel, and from a git URL with no compiler, it replays a game outside the checkout."""
    checkout, scratch = Path.cwd(), Path(session.create_tmp()).resolve()
    session.install("build")
    # This goes by way of the source archive, so it proves that too.
    # Nothing here is timed, and optimising takes most of a build.
    quick = {"MYPYC_OPT_LEVEL": "0"}
    session.run("python", "-m", "build", "--outdir", str(scratch), env=quick, silent=True)
    [wheel], [archive] = scratch.glob("*.whl"), scratch.glob("*.tar.gz")
    expect_whole(session, archive)
    ways = [(str(wheel), {}, True), (f"git+{checkout.as_uri()}", {"CC": "no-compiler"}, False)]
    for source, environment, is_compiled in ways:
        with session.chdir(scratch):
            session.install("--force-reinstall", source, env=environment)
            expect_build(session, compiled=is_compiled)
            session.run("trickengine", "replay", SAMPLE, silent=True)
            session.run("python", str(checkout / "tests/installed.py"), str(scratch / "pickles"))
    shutil.rmtree(scratch)


@nox.session
@nox.parametrize("build", ["plain", "compiled"], ids=["plain", "compiled"])
def bundles(session, build):
    """Frozen by PyInstaller, and copied into an app, it finds its games and replays one."""
    install(session, "pip", *group("bundles"), compiled=build == "compiled")
    scratch = Path(session.create_tmp()).resolve()
    app = shutil.copy("tests/bundled.py", scratch)
    folders = [path.parent for path in Path("src/trickengine/games").glob("*/__init__.py")]
    games = [folder.name for folder in folders]
    games += [path.stem for folder in folders for path in folder.glob(f"*_{folder.name}.py")]
    freeze = ["pyinstaller", "--noconfirm", "--log-level=WARN", app]
    frozen = str(scratch / "dist/bundled/bundled")
    with session.chdir(scratch):
        session.run(*freeze)
        session.run(frozen, SAMPLE, build, *games, *PLUGINS, external=True, silent=True)
        [package] = Path(session.virtualenv.location).glob("[Ll]ib/**/site-packages/trickengine")
        shutil.copytree(package, "trickengine")
        plugins = [f"trickengine-{name}" for name in PLUGINS]
        session.run("python", "-m", "pip", "uninstall", "-qy", "trickengine", *plugins)
        session.run("python", app, SAMPLE, build, *games, silent=True)
        session.run(*freeze, "--clean", "--additional-hooks-dir=trickengine/_pyinstaller")
        session.run(frozen, SAMPLE, build, *games, external=True, silent=True)
    shutil.rmtree(scratch)


@nox.session
@nox.parametrize("build", ["plain", "compiled"], ids=["plain", "compiled"])
def benchmarks(session, build):
    """Speed beside OpenSpiel, the solver beside DDS, and the memory of long runs."""
    install(session, "pytest", *group("peer"), compiled=build == "compiled")
    for name in session.posargs or [
        "speed",
        "solver",
        "memory",
        "long_game",
        "replaying",
        "annotating",
        "skat_archive",
        "store",
        "pbn",
    ]:
        session.run("python", "-m", f"tests.benchmarks.{name}")


def install_release(session, commit):
    """Install an earlier release beside this one, and give its folder."""
    folder = Path(session.create_tmp()).resolve() / "release"
    session.install("--no-deps", f"--target={folder}", f"git+{Path.cwd().as_uri()}@{commit}")
    return folder


@nox.session
def strength(session):
    """Each bot against the one below it, and the search against release 1.0's or ISMCTS."""
    install(session, "pytest", *group("peer"), compiled=True)
    folder = install_release(session, RELEASE_1_0)
    strength = ["python", "-m", "tests.benchmarks.strength", f"--release={folder}"]
    session.run(*strength, *session.posargs)


@nox.session
def bidding(session):
    """The calls of Bridge's basic bot against those of release 1.1, at double dummy."""
    install(session, *group("peer"))
    release = f"--release={install_release(session, RELEASE_1_1)}"
    session.run("python", "-m", "tests.benchmarks.bridge_bidding", release, *session.posargs)


@nox.session
def advice(session):
    """What ``advise`` expects, against self-play; and what ``review`` prefers, at double dummy."""
    install(session, "pytest", compiled=True)
    session.run("python", "-m", "tests.benchmarks.advice", *session.posargs)


@nox.session
def self_play(session):
    """Learn again the rollout policy's weights, where cards tend to lie, and how hands end."""
    install(session, "pytest", compiled=True)
    session.run("python", "-m", "tests.training.policy", *session.posargs)
    session.run("python", "-m", "tests.training.beliefs")
    session.run("python", "-m", "tests.training.results")


@nox.session
def lockstep(session):
    """100,000 hands of each game that we share, move for move with OpenSpiel."""
    install(session, *group("peer"))
    session.run("python", "-m", "tests.lockstep.openspiel", *session.posargs)
    session.run("python", "-m", "tests.lockstep.bridge", *session.posargs)
    session.run("python", "-m", "tests.lockstep.spades", *session.posargs)
    session.run("python", "-m", "tests.lockstep.skat", *session.posargs)
    session.run("python", "-m", "tests.lockstep.tarok", *session.posargs)


@nox.session
def mutation(session):
    """The tests of the rules kill at least 90% of the mutants of the primitives and games."""
    install(session, *group("mutation"))
    session.run("python", "-m", "tests.mutation.run", *session.posargs)


@nox.session
def fuzz(session):
    """Every parser under atheris."""
    install(session, *group("fuzz"))
    session.run("python", "-m", "tests.fuzz.run", *session.posargs)
