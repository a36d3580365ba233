"""`regicide play`: the prompt, its advice, and saving."""
