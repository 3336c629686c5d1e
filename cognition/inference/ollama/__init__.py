"""The language model's part: it words the lessons that the reader found, and then files them."""
