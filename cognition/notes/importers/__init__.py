"""Files to notes. Nothing here knows of the database; `formats.read_file` is the way in."""
