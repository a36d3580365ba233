"""Games with real cards. `knowledge` explains the method."""
