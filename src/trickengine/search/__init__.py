"""Looking ahead: determinization, rollouts and exact solvers, for the bots and the analysis."""
