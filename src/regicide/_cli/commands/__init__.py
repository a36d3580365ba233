"""The commands that print one answer: `replay`, `review`, `solve` and `simulate`."""
