"""The rules again, and what a move will do. Lockstep tests hold them to the core."""
