"""Sensible random values for whatever a request for a random event leaves out."""

from random import Random

from abbina.generator import Rates
from abbina.model import Format, Tournament

_CUTS = ("", "/C1", "/C2", "/M1", "/M2")
# An order takes at most one of each family. These are the tie-breaks that FIDE asks of a program.
_ANYWHERE = (("DE",), ("WIN",), ("BPG",), ("BWG",), ("REP",), ("STD",), ("SB", "SB/C1", "SB/C2"))
_ROUND_ROBIN = (("KS", "KS/L+1", "KS/L-1"),)
_SWISS = (
    *(tuple(name + cut for cut in _CUTS) for name in ("BH", "FB")),
    *(("PS", "PS/C1", "PS/C2"), ("AOB", "AOB/F"), ("WON",)),
)
_OF_TEAMS = (
    ("EDE", "EDEBT", "EDEBB", "EDET", "EDEB"),
    tuple(f"E{scores}SB{cut}" for scores in ("MM", "MG", "GM", "GG") for cut in _CUTS[:3]),
    ("BC", "TBR", "BBE"),
)
_OF_TEAM_SWISS = (tuple(f"BH:{s}P{cut}" for s in "MG" for cut in _CUTS), ("SSSC", "SSSC/P"))
_BY_RATINGS = (tuple(f"ARO{cut}" for cut in _CUTS), ("TPR",), ("PTP",), ("APRO",), ("APPO",))


def field_size(format: Format, rounds: int | None, random: Random) -> int:
    """A number of players. A Swiss gets enough that all its rounds can be paired."""
    if format.swiss:
        least = 2 * (rounds or 5) + 6
        return random.randint(least, least + 100)
    return random.randint((rounds or 3) + 1, (rounds or 3) + 13)


def round_count(players: int, random: Random) -> int:
    most = max(min(players // 2 - 2, 11), min(players // 2, 3))
    return random.randint(min(5, most), most)


def rating_range(random: Random) -> tuple[int, int]:
    """The lowest and the highest rating, within the range that FIDE's model fits."""
    return random.randint(1400, 1900), random.randint(2100, 2600)


def with_baku(field: Tournament, random: Random) -> bool:
    scale = field.contest.scale if field.format.teams else field.scoring
    suits = field.format.swiss and scale.win == 2 * scale.draw and not scale.loss  # C.04.7, 1.1
    return random.random() < 0.2 and suits and field.option("primary") == "MP"  # 1.4.4


def tiebreaks(field: Tournament, random: Random) -> tuple[str, ...]:
    """A ranking order that suits the system. A knockout is ranked by the stage reached."""
    if field.format.knockout:
        return ()
    if field.format.teams:
        of_teams = [*_OF_TEAMS, *(_OF_TEAM_SWISS if field.format.swiss else ())]
        return "PTS", "MPvGP", *map(random.choice, random.sample(of_teams, 3))
    families = [*_ANYWHERE, *(_SWISS if field.format.swiss else _ROUND_ROBIN)]
    if field.format.swiss and all(player.rating for player in field.players):
        families += _BY_RATINGS
    return "PTS", *map(random.choice, random.sample(families, random.randint(3, 5)))


def rates(random: Random) -> Rates:
    """Chances like those of real events, with results by FIDE's model."""
    most = {
        "forfeits": 0.05,
        "double_forfeits": 0.005,
        "unrated_games": 0.005,
        "half_byes": 0.03,
        "zero_byes": 0.02,
        "full_byes": 0.002,
        "withdrawals": 0.06,
        "late_entries": 0.03,
        "half_zero": 0.002,
        "zero_half": 0.002,
        "zero_zero": 0.002,
    }
    return Rates(None, **{name: random.uniform(0, limit) for name, limit in most.items()})
