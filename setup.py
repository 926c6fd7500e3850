"""The build hook: compile the hot modules with mypyc where that works, and else stay plain."""

import atexit
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

from build_backend import why_not_compile

# No attrs class may be defined in these: public values stay plain Python in both builds.
HOT_MODULES = [
    "cards/card",
    "cards/cardset",
    "cards/masks",
    "cards/rows",
    "engine/hand/card_moves",
    "engine/hand/claims",
    "engine/hand/deals",
    "engine/hand/finished_tricks",
    "engine/hand/phase",
    "engine/hand/table",
    "engine/knowledge/constrained_deals",
    "engine/knowledge/leaning",
    "engine/knowledge/readings",
    "engine/knowledge/sampling",
    "engine/knowledge/step_events",
    "engine/match/finished_hands",
    "engine/match/legality",
    "engine/match/match",
    "engine/match/start",
    "engine/match/state",
    "engine/values/notation",
    "engine/values/numbers",
    "engine/values/recent",
    "engine/values/refusals",
    "engine/values/sides",
    "games/bid_euchre/bidding",
    "games/bid_euchre/play",
    "games/bridge/bidding",
    "games/bridge/play",
    "games/bridge/scoring",
    "games/bridge/seats",
    "games/euchre/bidding",
    "games/euchre/bowers",
    "games/euchre/going_alone",
    "games/euchre/play",
    "games/hearts/play",
    "games/napoleon/bidding",
    "games/napoleon/play",
    "games/napoleon/sides",
    "games/spades/bidding",
    "games/spades/play",
    "games/spades/scoring",
    "learning/forms",
    "learning/history",
    "learning/layout",
    "learning/numbering",
    "primitives/auctions",
    "primitives/card_actions",
    "primitives/choices",
    "primitives/duties",
    "primitives/exchanges",
    "primitives/hooks",
    "primitives/kernel",
    "primitives/ranking",
    "primitives/trick_play",
    "primitives/trick_rules",
    "primitives/turns",
    "records/formats/board/moves",
    "records/formats/board/notation",
    "records/formats/board/replay",
    "records/formats/pbn/boards",
    "records/formats/pbn/sections",
    "records/formats/pbn/tags",
    "records/log/replay",
    "search/alpha_beta",
    "search/card_tables",
    "search/double_dummy",
    "search/features",
    "search/holdings",
    "search/layout",
    "search/move_ordering",
    "search/network",
    "search/onlooker",
    "search/partitions",
    "search/point_counter",
    "search/quick_tricks",
    "search/rollouts",
    "search/worlds",
]

# A build folder that outlived one install would ship its stale binaries in the next.
SCRATCH = Path(tempfile.mkdtemp(prefix="trickengine-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)


def stay_plain(reason):
    print(f"trickengine: building as plain Python, because {reason}", file=sys.stderr)


def extensions():
    # Editable installs, source archives and metadata need no binaries.
    if "bdist_wheel" not in sys.argv:
        return []
    if reason := why_not_compile():
        stay_plain(reason)
        return []
    try:
        from mypyc.build import mypycify

        settings = SCRATCH / "mypy.ini"
        plugin = Path("mypyc_plugin.py").resolve()
        settings.write_text(f"[mypy]\nplugins = {plugin}\n", encoding="utf-8")
        modules = mypycify(
            [
                f"--cache-dir={SCRATCH / 'mypy'}",
                f"--config-file={settings}",
                "--follow-imports=silent",
                *(f"src/trickengine/{name}.py" for name in HOT_MODULES),
            ],
            opt_level="2",
            debug_level="0",
            group_name="trickengine._hot",
            target_dir=str(SCRATCH / "c"),
        )
    except (Exception, SystemExit) as error:
        stay_plain(f"mypyc failed: {error!r}")
        return []
    for module in modules:
        module.extra_compile_args = [a for a in module.extra_compile_args if a != "-Werror"]
        if sys.platform == "linux":
            # Calls into Python's library need no detour, and our own functions may be inlined.
            module.extra_compile_args += ["-fno-plt", "-fvisibility=hidden"]
    return modules


class BuildAllOrNothing(build_ext):
    """The modules share one library, so a part of them would not even import."""

    def run(self):
        try:
            super().run()
        except Exception as error:
            stay_plain(f"the C compiler failed: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildAllOrNothing},
    options={"build": {"build_base": str(SCRATCH / "build")}},
)
