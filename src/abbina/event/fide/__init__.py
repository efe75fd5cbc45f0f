"""FIDE mode: what a verified program must refuse, ask about and report (`docs/fide-checklist.md`).

`mode` says whether a section is in it, `grades` gives each irregularity its warning level, `log`
keeps the breaches for the report file, and `review` puts every change through the three.
"""
