"""Measuring play: an exact solver, reviews of recorded games, and bots against each other."""

from trickengine.analysis.estimates import Estimate
from trickengine.analysis.positions.building import view_after
from trickengine.analysis.reviews.review import Remark, Review, review
from trickengine.analysis.simulation.simulate import Simulation, Standing, simulate
from trickengine.analysis.solving import SolveError, claim_holds, solve

__all__ = [
    "Estimate",
    "Remark",
    "Review",
    "Simulation",
    "SolveError",
    "Standing",
    "claim_holds",
    "review",
    "simulate",
    "solve",
    "view_after",
]
