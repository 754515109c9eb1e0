"""All that needs ortools."""
