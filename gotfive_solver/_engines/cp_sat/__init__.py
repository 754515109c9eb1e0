"""Everything that uses CP-SAT, the constraint solver of ortools."""
