"""Measuring play: advice, an exact solver, reviews of games, and bots against each other."""

from trickengine.analysis.advice import Suggestion, advise
from trickengine.analysis.estimates import Estimate
from trickengine.analysis.positions.building import view_after
from trickengine.analysis.reviews.review import Remark, Review, review
from trickengine.analysis.simulation.simulate import Simulation, Standing, simulate
from trickengine.analysis.solving import SolveError, claim_holds, solve, solve_deal

__all__ = [
    "Estimate",
    "Remark",
    "Review",
    "Simulation",
    "SolveError",
    "Standing",
    "Suggestion",
    "advise",
    "claim_holds",
    "review",
    "simulate",
    "solve",
    "solve_deal",
    "view_after",
]
