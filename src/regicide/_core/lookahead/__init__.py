"""What a move can lead to, found by playing the real turn on a copy."""
