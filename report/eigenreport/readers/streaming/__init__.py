"""Tables too large for memory: their blocks, and where the passes over them are made."""
