"""The phone app: the page, hosted by Pyodide in a browser."""
