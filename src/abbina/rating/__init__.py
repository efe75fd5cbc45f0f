"""FIDE's rules for ratings (B.02) and title norms (B.01), as pure functions of a tournament."""
