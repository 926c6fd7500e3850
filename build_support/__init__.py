"""How the package is built: compiled by mypyc where that works, and else as plain Python."""
