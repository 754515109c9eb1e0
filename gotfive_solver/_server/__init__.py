"""The page's host for `serve`: Starlette, its guards, and the network."""
