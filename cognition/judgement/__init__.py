"""Active Recall's reading of rules with the encoder and the judge. No Django."""
