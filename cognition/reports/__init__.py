"""What the mind says about itself. Nothing here changes it."""
