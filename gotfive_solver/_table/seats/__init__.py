"""Who is at a table of several devices, and what they must agree on."""
