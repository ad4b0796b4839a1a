"""The method and the sections of the report of `faces`."""
