"""Games as people read them: told in words, summed up as data, or on a table in a browser."""

from trickengine.render.card_table import table_data, table_script
from trickengine.render.drawing import draw_html as draw_html
from trickengine.render.drawing import draw_text as draw_text
from trickengine.render.league_table import hand_rows, to_csv
from trickengine.render.season import standings
from trickengine.render.summing_up import summary
from trickengine.render.telling import tell
from trickengine.render.viewer import to_html

__all__ = [
    "hand_rows",
    "standings",
    "summary",
    "table_data",
    "table_script",
    "tell",
    "to_csv",
    "to_html",
]
