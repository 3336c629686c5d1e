"""The owner's decisions on rules and contradictions, and taking them back."""
