"""Looking ahead from a view: imagined deals and rollouts, for the bots and the analysis."""
