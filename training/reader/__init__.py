"""Trains the reader's tagger: `python -m training.reader --data FOLDER`."""
