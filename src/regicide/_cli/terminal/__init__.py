"""All that the command shows and asks."""
