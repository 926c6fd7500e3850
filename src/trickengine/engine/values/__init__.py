"""Values and their notation: actions, rulings, events, facts, tricks and results."""
