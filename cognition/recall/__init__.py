"""Active Recall: vectors, the nearest rules, and how two rules stand to each other."""
