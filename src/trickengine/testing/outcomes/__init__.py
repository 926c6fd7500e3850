"""The search for a hand that ends in a given way."""
