"""Runs one chapter's analysis or cells, and turns what comes of it into plain data."""
