"""HTML for the booklet, the notebooks and the page."""
