"""What the rest of the kit is made from: deals, options, play, illegal actions and twins."""
