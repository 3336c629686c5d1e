"""How thoughts come in and go out: importing, adding and forgetting."""
