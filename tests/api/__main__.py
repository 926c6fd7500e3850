"""Write the pinned list of the API, and its page in the manual."""

from tests.api.listing import PINNED, listing
from tests.api.manual import PAGE, page

PINNED.write_text(listing(), encoding="utf-8", newline="\n")
PAGE.write_text(page(), encoding="utf-8", newline="\n")
