"""A short lesson on each individual system: positions that the real engines pair, and a test."""
