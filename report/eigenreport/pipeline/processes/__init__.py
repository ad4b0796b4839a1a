"""Worker processes: starting them, sharing calls out, and stopping them. Knows no report."""
