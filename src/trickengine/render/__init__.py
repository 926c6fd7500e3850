"""Games as people read them: told in words, summed up as data, or replayed in a browser."""

from trickengine.render.drawing import draw_html as draw_html
from trickengine.render.drawing import draw_text as draw_text

__all__: list[str] = []
