"""Checks PGN files against the FSI's archive standard."""

from collections.abc import Iterable
from dataclasses import dataclass

from abbina.formats.files import FilePath
from abbina.pgn.context import Context
from abbina.pgn.findings import Findings, Severity
from abbina.pgn.inspector import Inspector
from abbina.pgn.reader import PgnData, PgnFiles
from abbina.pgn.workers import Progress, replayed


@dataclass(frozen=True)
class Checked:
    games: int
    plies: int  # in main lines
    findings: Findings

    @property
    def clean(self) -> bool:
        """Warnings and notes don't count against this."""
        return not self.findings.count(Severity.ERROR)


def check_pgn(
    files: Iterable[FilePath | PgnData],
    context: Context | None = None,
    *,
    workers: int = 1,
    progress: Progress | None = None,
) -> Checked:
    """Check some files as one delivery to the archive.

    More than one of `workers` starts processes for long files. The calling script then needs the
    usual `if __name__ == "__main__"`.
    """
    context = context or Context()
    inspector, sources = Inspector(context), PgnFiles(files, context.encoding)
    games, plies, findings = 0, 0, Findings()
    survey = inspector.survey
    for game in replayed(sources, respell=False, workers=workers, survey=survey, progress=progress):
        games += 1
        plies += len(game.score.moves)
        for ruling in inspector.judge(game):
            findings.add(ruling.finding)
    return Checked(games, plies, findings)
