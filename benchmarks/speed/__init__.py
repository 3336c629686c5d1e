"""How fast the product is: against its peers, and everywhere in a large mind."""
