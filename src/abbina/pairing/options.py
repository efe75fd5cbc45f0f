"""A system's options, as `model/options.py` declares them."""

from abbina.model import Tournament

option, switched_on = Tournament.option, Tournament.switched_on
