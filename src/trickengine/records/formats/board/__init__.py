"""What the formats of Bridge share: a board as it was written down, and its replay."""
