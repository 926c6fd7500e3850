"""The hot modules as C extensions, by way of mypyc."""

import os
import re
import sys
from pathlib import Path

HERE = Path(__file__).parent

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
    "engine/knowledge/card_tracking",
    "engine/knowledge/step_events",
    "engine/match/finished_hands",
    "engine/match/house_rules",
    "engine/match/legality",
    "engine/match/match",
    "engine/match/out_of_turn",
    "engine/match/start",
    "engine/match/state",
    "engine/values/notation",
    "engine/values/numbers",
    "engine/values/recent",
    "engine/values/refusals",
    "engine/values/sides",
    "fitting/matching",
    "fitting/sampling/constrained_deals",
    "fitting/sampling/leaning",
    "fitting/sampling/readings",
    "fitting/sampling/sampler",
    "fitting/solver",
    "games/bid_euchre/bidding",
    "games/bid_euchre/play",
    "games/bridge/bidding",
    "games/bridge/play",
    "games/bridge/scoring",
    "games/bridge/seats",
    "games/euchre/bidding",
    "games/euchre/bowers",
    "games/euchre/going_alone",
    "games/euchre/judgement",
    "games/euchre/play",
    "games/euchre/tactics",
    "games/hearts/play",
    "games/napoleon/bidding",
    "games/napoleon/play",
    "games/napoleon/sides",
    "games/napoleon/tactics",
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
    "primitives/outlook",
    "primitives/ranking",
    "primitives/stakes",
    "primitives/trick_play",
    "primitives/trick_rules",
    "primitives/turns",
    "records/formats/board/notation",
    "records/formats/board/replay",
    "records/formats/board/rows",
    "records/formats/pbn/boards",
    "records/formats/pbn/grouping",
    "records/formats/pbn/sections",
    "records/formats/pbn/tags",
    "records/log/replay",
    "records/replaying/moves",
    "records/replaying/replayer",
    "search/card_tables",
    "search/features",
    "search/network",
    "search/onlooker",
    "search/rollouts",
    "search/worlds",
    "solver/budget",
    "solver/claims",
    "solver/double_dummy",
    "solver/holdings",
    "solver/layout",
    "solver/move_ordering",
    "solver/objectives",
    "solver/partitions",
    "solver/point_counter",
    "solver/quick_tricks",
    "solver/tree_search",
]

# The operations of mypyc's runtime that abort the process when a signal handler raises in them.
ABORTING = re.compile(r"\bCPyTagged_Multiply_?\(")


def extensions(scratch):
    """Translate the hot modules to C, in the folder ``scratch``."""
    from mypyc.build import mypycify

    replace_multiplication()
    settings = scratch / "mypy.ini"
    settings.write_text(f"[mypy]\nplugins = {HERE / 'mypyc_plugin.py'}\n", encoding="utf-8")
    modules = mypycify(
        [
            f"--cache-dir={scratch / 'mypy'}",
            f"--config-file={settings}",
            "--follow-imports=silent",
            *(f"src/trickengine/{name}.py" for name in HOT_MODULES),
        ],
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
        debug_level="0",
        group_name="trickengine._hot",
        target_dir=str(scratch / "c"),
    )
    [source] = (scratch / "c").rglob("__native*.c")
    code = source.read_text(encoding="utf-8")
    check_survives_signals(code)
    source.write_text((HERE / "multiply.h").read_text(encoding="utf-8") + code, encoding="utf-8")
    for module in modules:
        module.extra_compile_args = [a for a in module.extra_compile_args if a != "-Werror"]
        if sys.platform == "linux":
            # Calls into Python's library need no detour, and our own functions may be inlined.
            module.extra_compile_args += ["-fno-plt", "-fvisibility=hidden"]
    return modules


def replace_multiplication():
    """Have mypyc multiply integers by the function in ``multiply.h``, and check for its error."""
    from mypyc.ir.ops import ERR_MAGIC
    from mypyc.ir.rtypes import int_rprimitive as integer
    from mypyc.primitives.registry import binary_op

    for name in ("*", "*="):
        binary_op(name, [integer, integer], integer, ERR_MAGIC, "multiply_or_fail", priority=2)


def check_survives_signals(code):
    """Refuse generated C that Ctrl-C could abort, as another release of mypyc might write."""
    if found := ABORTING.search(code):
        raise ValueError(f"{found[0]}...) aborts the process if a signal handler raises")
