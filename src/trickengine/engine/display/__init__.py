"""How states, views and players are shown."""
