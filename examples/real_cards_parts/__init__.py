"""The parts of `real_cards.py`.

| Module | Its job |
|---|---|
| `setup` | Who plays, under which rules and in which language |
| `entries` | What people tell the program, and how their typing is read |
| `score` | Keeps only the enemy's score, with `enemy_after` |
| `table` | Follows the whole table and advises a seat, with a `Tracker` |
| `history` | The entries so far, which can be taken back or corrected |
| `saving` | The file that lets a stopped game go on |
| `dialogue` | The questions and answers |
| `words/` | The program's own words, with one file for each language |
"""
