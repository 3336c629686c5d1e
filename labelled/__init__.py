"""The formats of labelled text, which training and the benchmarks share. See README.md."""
