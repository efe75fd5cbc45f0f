"""Title norms by FIDE's B.01 of 2024, with its article numbers. Only FIDE confirms a norm.

`articles` tests one set of games, `search` tries the sets that may be tried, `outlook` looks at the
last round, and `candidates` reads what they need from a tournament.
"""
