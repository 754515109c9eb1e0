"""Files on a disk: locks and atomic writes."""
