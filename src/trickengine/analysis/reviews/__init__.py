"""Reviews: which decisions in a recorded game were mistakes, and what each cost."""
