"""Corrections to a record: what a change carries with it, and what to ask first."""
