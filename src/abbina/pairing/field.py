"""The players of one round, who may meet whom, and the finished round in board order.

A player's place is their position in `PairingField.cards`. In an odd field the bye is one more
place, so that a legal round is exactly a perfect matching.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from abbina.errors import InputError, NoLegalPairing
from abbina.matching.maximum import Matching, Pair, Ranking
from abbina.messages import Message
from abbina.model import Colour, Game, Result, Round, Tournament
from abbina.model.boards import board_key
from abbina.pairing.cards import Card, Cards, Strength
from abbina.pairing.colours import ColouredGame, ColourRule, allot, initial_colour
from abbina.pairing.places import (
    ANYONE,
    NOBODY,
    Place,
    Places,
    in_just_one,
    just,
    members,
    minus,
    players_of,
    set_of,
    span,
)
from abbina.pairing.systems import ForcedPair, Pairing

Order = Callable[[Card], Any]  # a sort key


class FinishedRound(NamedTuple):
    pairing: Pairing
    colours: list[ColouredGame]  # in board order


class PairingField:
    def __init__(
        self,
        tournament: Tournament,
        forced: Sequence[ForcedPair] = (),
        *,
        cards: Cards | None = None,
        order: Order = lambda card: card.rank,
        rank: Order | None = None,
    ) -> None:
        """Line up everyone who plays the next round, in `order`.

        `rank` says which of two players is the higher-ranked, if that isn't the same order.
        """
        self.rank = rank or order
        self.tournament = tournament
        self.number = tournament.next_round
        self.is_last_round = self.number == tournament.planned_rounds
        self.all_cards = cards or Cards(tournament)
        self.sitting_out = tournament.booked.get(self.number, {})
        present = (card for card in self.all_cards.values() if card.id not in self.sitting_out)
        self.cards = sorted(present, key=order)
        self.places = {card.id: place for place, card in enumerate(self.cards)}
        self.everyone = span(0, len(self.cards))
        self.bye = len(self.cards) if len(self.cards) % 2 else None
        self._require_players()
        self.forced = self._places_of(forced)
        self.initial_colour = initial_colour(tournament) or Colour.WHITE
        self.warnings = [] if initial_colour(tournament) else [Message("pairing.assumed_white")]

    def those(self, test: Callable[[Card], object]) -> Places:
        return set_of([place for place, card in enumerate(self.cards) if test(card)])

    def scoregroups(self) -> list[Places]:
        """The scoregroups from the top, in a field that is lined up by score."""
        groups, start = [], 0
        for _, cards in groupby(self.cards, lambda card: card.score):
            stop = start + len(list(cards))
            groups.append(span(start, stop))
            start = stop
        return groups

    def forbidden(self) -> dict[Place, Places]:
        """The forbidden opponents of each player who has some in this round."""
        apart: dict[Place, Places] = {}
        for group in self.tournament.forbidden:
            if group.covers(self.number):
                places = [self.places[player] for player in group.players if player in self.places]
                together = set_of(places)
                for place in places:
                    apart[place] = apart.get(place, NOBODY) | together
        return apart

    def compatible(self, colours_bind: Places = ANYONE) -> dict[Place, Places]:
        """Whom each place may meet under the absolute rules, the bye included.

        Two players with the same absolute preference are kept apart if both are in `colours_bind`.
        """
        alone = {player: just(place) for player, place in self.places.items()}
        forbidden = self.forbidden()
        edges = {}
        for place, card in enumerate(self.cards):
            barred = alone[card.id] | forbidden.get(place, NOBODY)
            for opponent in card.opponents:
                barred |= alone.get(opponent, NOBODY)
            edges[place] = in_just_one(self.everyone, barred)
        if self.bye is not None:
            edges[self.bye], bye = self.those(lambda card: card.may_have_bye), just(self.bye)
            for place in members(edges[self.bye]):
                edges[place] |= bye
        edges = self._with_forced(edges) if self.forced else edges
        self.bind_colours(edges, colours_bind)
        return edges

    def bind_colours(self, edges: dict[Place, Places], among: Places = ANYONE) -> None:
        """Part those of these players who have the same absolute preference, unless forced."""
        absolute: dict[Colour | None, list[Place]] = {}
        for place, card in enumerate(self.cards):
            if card.preference.strength is Strength.ABSOLUTE:
                absolute.setdefault(card.preference.colour, []).append(place)
        for places in absolute.values():
            same_need = minus(set_of(places) & among, players_of(self.forced))
            for place in members(same_need):
                edges[place] = minus(edges[place], same_need)

    def give_bye(self, unpaired: Matching, first: Order) -> None:
        """Take out the bye, if one is due, and the first player who leaves the others pairable."""
        if self.bye is not None:
            place = unpaired.first_partner(self.bye, self.everyone, self.ranking(first))
            assert place is not None
            unpaired.remove(just(place, self.bye))

    def ranking(self, first: Order) -> Ranking:
        return lambda places: min(members(places), key=lambda place: first(self.cards[place]))

    def finish(self, pairs: Iterable[Pair], rules: Sequence[ColourRule]) -> FinishedRound:
        """The round with these pairs, given their colours and put in board order."""
        games = [self.allot(pair, rules) for pair in pairs]
        return self.publish(sorted(games, key=self.board_order))

    def allot(self, pair: Pair, rules: Sequence[ColourRule]) -> ColouredGame:
        higher, lower = self.cards[pair[0]], self.cards[pair[1]]
        if self.rank(lower) < self.rank(higher):
            higher, lower = lower, higher
        return allot(rules, higher, lower, self.initial_colour)

    def board_order(self, game: ColouredGame) -> tuple[int, int, int]:
        """A game's sort key. Only the Baku method counts virtual points here (C.04.7, 1.5)."""
        white, black = game.white, game.black
        if self.tournament.virtual_points and not self.tournament.baku:
            return board_key(white.points, white.tpn, black.points, black.tpn)
        return board_key(white.score, white.tpn, black.score, black.tpn)

    def publish(self, games: list[ColouredGame]) -> FinishedRound:
        """The round with these games. The player who is in none of them has the bye."""
        byes = {p: result for p, result in self.sitting_out.items() if result is not Result.ABSENT}
        boards = tuple(Game(game.white.id, game.black.id) for game in games)
        if self.bye is not None:
            (left,) = self.places.keys() - {p for game in boards for p in (game.white, game.black)}
            byes[left] = Result.PAIRING_BYE
        return FinishedRound(Pairing(Round(boards, byes), tuple(self.warnings)), games)

    def _require_players(self) -> None:
        by_hand = [p for p, result in self.sitting_out.items() if result is Result.PAIRING_BYE]
        if not self.cards:
            raise InputError(Message("pairing.nobody_left", round=self.number))
        if by_hand and self.bye is not None:
            player = self.tournament.competitors[by_hand[0]]
            raise NoLegalPairing(Message("pairing.second_bye", round=self.number, player=player))

    def _places_of(self, forced: Sequence[ForcedPair]) -> list[Pair]:
        seen: set[int | None] = set()
        for player in (player for pair in forced for player in pair):
            if player is None:
                if self.bye is None or None in seen:
                    raise InputError(Message("pairing.forced_bye"))
            elif player in seen or player not in self.places:
                code = "pairing.forced_twice" if player in seen else "pairing.forced_absent"
                raise InputError(
                    Message(code, player=self.tournament.competitors.get(player, player))
                )
            seen.add(player)
        return [
            (self.places[a], len(self.cards) if b is None else self.places[b]) for a, b in forced
        ]

    def _with_forced(self, edges: dict[Place, Places]) -> dict[Place, Places]:
        """The graph with the arbiter's pairs, which stand even against the absolute rules."""
        taken = players_of(self.forced)
        edges = {place: minus(opponents, taken) for place, opponents in edges.items()}
        for a, b in self.forced:
            edges[a], edges[b] = just(b), just(a)
        return edges
