"""The common kinds of circuit, as the keys of a rules file. Each is only a starting point."""

from collections.abc import Mapping
from typing import Any

_SCALE = {"points": [25, 20, 17, *range(15, 1, -1)], "rest": 1}

READY_MADE: Mapping[str, Mapping[str, Any]] = {
    "places": {**_SCALE, "best": "70%", "presence": 2},
    "youth": {
        "points": [20, 17, 14, *range(12, 1, -1)],
        "rest": 1,
        "places": "group",
        "by": ["age"],
        "overall": False,
        "stages": 5,
        "best": 4,
        "bonus": {"2": 2, "4": 4},
        "ties": ["places"],
    },
    "score": {"game_points": 1, "stages": 12, "best": 10},
    "final": {
        **_SCALE,
        "stages": 4,
        "best": 3,
        "stage": [{"number": 4, "weight": 2, "always": True, "required": True}],
    },
    "bands": {**_SCALE, "stages": 9, "best": 6, "minimum": 5, "by": ["rating"]},
    "age-sex": {**_SCALE, "best": 5, "by": ["age sex"], "places": "group", "overall": False},
    "average": {**_SCALE, "level": "average"},
}
