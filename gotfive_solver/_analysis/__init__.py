"""Deductions from what one player can see: possible numbers, explanations, hints and repairs."""
