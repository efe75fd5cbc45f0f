"""An event that lasts months: its calendar, its monthly ratings and its monthly reports."""

from datetime import date

from flask import request

from abbina.event import Change, Section, StaleError, game_days, months, results, settings
from abbina.event.calendar_tables import periods_table, ratings_table, state
from abbina.messages import Message
from abbina.model.calendar import month_of, month_text, read_month
from abbina.model.dates import stored
from abbina.rating import periods
from abbina.reports.players import alphabetical
from abbina.web.desk.acting import act
from abbina.web.desk.form import number, required, typed
from abbina.web.desk.page import SECTION, Reply, download, place, routes, show

_TIEBREAK_RATING = "option-tiebreak-rating"


@routes.get(f"{SECTION}/calendar")
def calendar_page() -> Reply:
    section, today = place().section, date.today()
    games = game_days.fixtures(section)
    playing = next((one.round for one in games if not one.game.finished), section.published)
    return show(
        "calendar.html",
        games=games,
        overdue=game_days.overdue(section, today),
        round=number("round") or playing,
        state=lambda one: state(one, today),
        written=results.written,
    )


@routes.post(f"{SECTION}/calendar/<int:round>/<int:board>")
def arrange_game(round: int, board: int) -> Reply:
    form = request.form

    def arrange(section: Section) -> Change:
        game = game_days.at_board(section, round, board).game
        if form.get("game") != f"{game.white}-{game.black}":
            raise StaleError(Message("long.other_game"))
        return game_days.arrange(section, round, board, form["day"], form.get("result", ""))

    return act(arrange, f"calendar?round={number('shown') or round}")


@routes.get(f"{SECTION}/months")
def month_ratings_page() -> Reply:
    section = place().section
    later = periods.months(section.tournament)[1:]
    return show(
        "months.html",
        table=ratings_table(section),
        players=alphabetical(section.players),
        later=[(name, name) for name in map(month_text, later)],
        this_month=month_text(now) if (now := month_of(stored(date.today()))) in later else "",
        for_ties=settings.typed(section, _TIEBREAK_RATING),
    )


@routes.post(f"{SECTION}/months")
def set_month_rating() -> Reply:
    player, month = required("player"), read_month(request.form["month"])
    fields = typed(("rating", "title", "k_factor"))
    return act(lambda section: months.set_rating(section, player, month, fields), "months")


@routes.post(f"{SECTION}/months/ties")
def set_tiebreak_rating() -> Reply:
    wanted = {_TIEBREAK_RATING: request.form["rating"]}
    return act(lambda section: settings.change(section, wanted), "months")


@routes.get(f"{SECTION}/periods")
def periods_page() -> Reply:
    section = place().section
    found = months.all_periods(section)
    table, due = periods_table(section), [p.month for p in found if p.games and not p.sent]
    warnings = [*table.notes, *months.gaps(section, *due)]
    return show("periods.html", table=table, periods=found, warnings=warnings)


@routes.post(f"{SECTION}/periods/<month>")
def make_period_report(month: str) -> Reply:
    then = "packet" if request.form.get("then") == "packet" else "periods"
    return act(lambda section: months.send(section, read_month(month), date.today()), then)


@routes.post(f"{SECTION}/periods/<month>/reopen")
def reopen_period(month: str) -> Reply:
    return act(lambda section: months.take_back(section, read_month(month)), "periods")


@routes.get(f"{SECTION}/periods/<month>")
def period_file(month: str) -> Reply:
    separate = "separate" in request.args
    made = months.report_file(place().section, read_month(month), separate=separate)
    return download(made.data, ".trf", *made.tags)
