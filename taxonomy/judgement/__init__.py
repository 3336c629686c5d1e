"""What needs a model or a dictionary to decide. No Django."""
