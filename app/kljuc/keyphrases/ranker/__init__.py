"""Score candidates: trees score them all, and a network weighs the best against each other."""
