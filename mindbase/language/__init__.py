"""English and Spanish text: sentences, accents and word lists. It needs no Django."""
