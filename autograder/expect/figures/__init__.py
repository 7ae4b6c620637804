"""Judging a figure by the data that it shows, and by what it calls them."""
