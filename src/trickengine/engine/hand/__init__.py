"""One hand: the deal, the table, who saw what, and the phases."""
