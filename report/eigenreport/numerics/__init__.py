"""Arrays in, arrays out. Nothing here knows of files, figures or reports."""
