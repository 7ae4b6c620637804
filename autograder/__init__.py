"""Release, grade and return Jupyter homework. Each step is a subpackage."""
