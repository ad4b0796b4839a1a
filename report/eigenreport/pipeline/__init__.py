"""Plan, run, render, publish. Importing this package loads none of the slow libraries."""
