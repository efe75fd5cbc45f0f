"""What is recommended, and why."""

import threading

import pytest

from abbina.advice import GOALS, Field, Plan, advice_data, advise, passages, simulate
from abbina.advice.plots import plot
from abbina.advice.report import report
from abbina.advice.request import COVERED
from abbina.errors import InputError, LimitError
from abbina.pairing import SYSTEMS, System
from benchmarks import claims


def quick(field, rounds, effort=0.01, **options):
    return advise(field, rounds, effort=effort, **options)


def objections(advice):
    return {v.plan.system: {o.code.split(".")[-1] for o in v.objections} for v in advice.systems}


def text(advice, language="en"):
    parts = (part for p in passages(advice) for part in (p.heading, *p.sentences))
    return " ".join(part.text(language) for part in parts)


def test_what_does_not_suit_a_short_rated_open():
    advice = quick(Field(20), 4, rated=True)
    assert objections(advice) == {
        "dutch": set(),
        "burstein": set(),
        "lim": set(),
        "dubov": {"dubov_rounds"},
        "dutch-2017": {"superseded", "authorisation"},
        "burstein-1998": {"superseded", "authorisation"},
        "italo-swiss": {"authorisation"},
        "harkness": {"authorisation"},
        "round-robin": {"round_robin"},
        "knockout": {"knockout"},
    }
    assert [verdict.suitable for verdict in advice.systems] == [True] * 3 + [False] * 7
    assert "20 players need 5 rounds" in text(advice)


def test_dubov_is_recommended_where_it_measurably_serves_the_goal():
    advice = quick(Field(40), 8, 0.2, goal="equal-opposition", rated=True)
    assert advice.plan == Plan("dubov", 8)
    assert advice.tiebreaks()[:2] == ("PTS", "ARO")
    assert "better than the usual choice, Dutch" in text(advice)
    dutch = next(s for s in advice_data(advice)["systems"] if s["system"] == "dutch")
    assert dutch["against_recommended"]["verdict"] == "worse"
    assert advice.study.events(advice.plan) > advice.study.events(Plan("harkness", 8))


def test_the_answer_names_those_it_beats_and_those_it_ties_with():
    answer = text(quick(Field(30, "none"), 5, 0.05, goal="colours"))
    assert "measurably ahead of Italo-Swiss and Harkness. It ties with" in answer
    assert "A tie goes to the more familiar system" in answer


def test_a_difference_inside_the_noise_is_a_tie():
    advice = quick(Field(16), 5, goal="winner")
    assert advice.plan == Plan("dutch", 5)
    assert "all the suitable systems tie" in text(advice)
    assert "the strongest wins more often" not in text(advice)


def test_without_ratings_nothing_that_needs_them_is_offered_or_measured():
    advice = quick(Field(14, "none"), 8, goal="equal-opposition")
    data = advice_data(advice)
    assert objections(advice)["dubov"] == {"ratings"}
    assert data["goal_metric"] == "opposition_spread"
    assert not any(plan.accelerated for plan in advice.study.samples)
    assert {system["metrics"]["aro_spread"]["mean"] for system in data["systems"]} == {None}


@pytest.mark.parametrize(("players", "rounds", "played"), [(8, 7, 7), (7, 9, 7), (4, 7, 6)])
def test_a_round_robin_is_recommended_where_it_fits(players, rounds, played):
    advice = quick(Field(players), rounds)
    assert (advice.plan.system, advice.plan.rounds_played(players)) == ("round-robin", played)
    assert objections(advice)["dutch"] == {"swiss"}


def test_one_round_short_of_a_round_robin():
    assert "One more round would allow a round robin" in text(quick(Field(8), 6))


def test_a_small_field_is_told_what_a_round_robin_would_take():
    assert "with 9 rounds everyone could meet everyone" in text(quick(Field(9), 7))
    assert "could meet everyone" not in text(quick(Field(9), 5))


def test_too_few_rounds_for_a_single_winner():
    advice = quick(Field(40), 2, 0.1)
    assert advice_data(advice)["single_winner"]["usually"] is False
    assert "With one more round: " in text(advice) and "a truer ranking (+" in text(advice)


@pytest.mark.parametrize(("rated", "system"), [(False, "italo-swiss"), (True, "lim")])
def test_pairing_by_hand(rated, system):
    advice = quick(Field(12), 4, goal="by-hand", rated=rated)
    assert advice.plan == Plan(system, 4)
    assert "by_hand" in objections(advice)["dutch"]


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (2, 9), (3, 1), (3, 2), (6, 4), (5, 6)])
def test_even_a_tiny_event_gets_an_answer_in_both_languages(players, rounds, goal):
    steps = []
    advice = quick(Field(players), rounds, goal=goal, progress=lambda *step: steps.append(step))
    assert advice.systems[0].suitable
    assert sorted(verdict.plan.system for verdict in advice.systems) == sorted(COVERED)
    assert text(advice, "it") != text(advice, "en")
    assert steps == sorted(steps) and steps[-1] == (advice.study.events(),) * 2


def test_a_system_that_the_advisor_does_not_cover_is_left_out(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "new", System("new", "harkness", fide=False))
    advice = quick(Field(10), 3)
    assert "new" not in objections(advice)
    with pytest.raises(InputError):
        simulate(Field(10), [Plan("new", 3)], 2)


def test_the_same_seed_gives_the_same_answer_on_any_number_of_workers():
    alone, shared = (quick(Field(12), 4, seed=5, workers=workers) for workers in (1, 2))
    assert advice_data(alone) == advice_data(shared)
    other = quick(Field(12), 4, seed=6)
    assert other.study.samples != alone.study.samples
    assert other.study.events() == alone.study.events()


def test_a_dask_cluster_gives_the_same_figures():
    distributed = pytest.importorskip("distributed")
    study = (Field(12), [Plan("dutch", 4), Plan("lim", 4, True)], 6)
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        remote = simulate(*study, scheduler=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks >= 2
    assert remote.samples == simulate(*study).samples


def test_advice_plots_and_page_from_a_thread():
    made = []

    def work():
        advice = quick(Field(6), 5)
        made.extend(plot(advice, "strongest_wins", "it", format) for format in ("svg", "png"))
        made.append(report(advice, "it", "<script>Open & C."))

    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    svg, png, page = made
    assert b"<svg" in svg and png.startswith(b"\x89PNG")
    assert "&lt;script&gt;Open &amp; C." in page and "<script" not in page
    assert page.count("<img") == page.count('src="data:image/svg+xml') > 5
    assert "http" not in page.replace("\n", " ").split("<img")[0] and "href=" not in page


@pytest.mark.parametrize(
    "options", [{"rounds": 0}, {"goal": "fun"}, {"effort": 0}, {"effort": float("nan")}]
)
def test_a_bad_request_is_refused(options):
    with pytest.raises(InputError):
        advise(Field(10), **options)


def test_an_event_past_the_limit_is_refused():
    with pytest.raises(LimitError):
        advise(Field(9000), 20)
    with pytest.raises(LimitError):
        simulate(Field(300), [Plan("round-robin", 5)], 2)


def test_the_study_of_the_claims_gives_a_verdict_on_each(capsys):
    claims.main(["--players", "24", "--events", "2"])
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines()]
    assert {row[0][-1] for row in rows if row[-1] == "tie |"} == set("1234567")
