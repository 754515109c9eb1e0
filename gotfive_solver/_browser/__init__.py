"""The phone app, which runs the page with no server, on Pyodide (Python in the browser)."""
