"""Building a view from no more than a player knows."""
