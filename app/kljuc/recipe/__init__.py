"""How the shipped model is made from a data folder. Needs the `recipe` extra."""
