"""What a seat knows: its events, its view, and the deals that fit them."""
