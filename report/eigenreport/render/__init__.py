"""From outcomes and prose to pages and PDFs."""
