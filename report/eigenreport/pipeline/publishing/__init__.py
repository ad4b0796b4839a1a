"""Puts finished files in the site's folder, unless that would harm what is there."""
