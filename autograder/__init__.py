"""Release, grade and return Jupyter homework."""
