"""The one way from what a file says to a record, for any game and any format.

A parser turns its file into ``moves``, each with its line. The ``replayer`` applies them and makes
the lenient rulings. Where not all was written down, ``following`` puts in the steps that were left
out, and ``hidden_cards`` fits a deal first.
Every refusal gets its trick and its seat from ``placing``, as those of a log do.
"""
