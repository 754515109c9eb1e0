"""What follows from a view, as data: possible numbers, reasons and repairs."""
