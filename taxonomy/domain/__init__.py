"""The decisions of classification. Standard library only."""
