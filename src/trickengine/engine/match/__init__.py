"""The match: its start, its finished hands, rulings, and the state that holds them all."""
