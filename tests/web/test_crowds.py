"""A hall full of phones neither holds up the arbiter nor fills the memory."""

import threading

from abbina.web import hall, precedence, public

ROUND = "/hall/sample-open/en/1-round-3.html"


def test_a_phone_waits_while_the_desk_is_answering(arbiter, monkeypatch):
    monkeypatch.setattr(precedence, "_LONGEST", 30)
    answered = []
    phone = threading.Thread(
        target=lambda: answered.append(arbiter.app.test_client().get("/hall/"))
    )
    with arbiter.app.test_request_context("/new"):
        arbiter.app.preprocess_request()
        phone.start()
        phone.join(0.3)
        assert not answered
    phone.join(20)
    assert answered[0].status_code == 200


def test_a_large_events_results_may_lag_but_nothing_else_does(sample, monkeypatch):
    monkeypatch.setattr(hall, "_LARGE", 0)
    monkeypatch.setattr(hall, "_LAG", 3600)
    sample.read(ROUND)
    sample.do(*sample.board(3, 9, result="1F-0F"))
    assert "1F-0F" not in sample.read(ROUND)
    sample.do("add", name="Late, Ada")
    assert "1F-0F" in sample.read(ROUND)
    sample.do(*sample.board(3, 10, result="0F-1F"))
    monkeypatch.setattr(hall, "_LAG", 0)
    assert "0F-1F" in sample.read(ROUND)


def test_the_pages_that_are_kept_have_a_bound(sample, monkeypatch):
    site = public.PublicSite(sample.section.event, live=True)
    first = site.page("1-players", "en")
    assert site.page("1-players", "en") is first
    monkeypatch.setattr(public, "_BYTES_KEPT", len(first.plain))
    site.page("1-players", "it")
    again = site.page("1-players", "en")
    assert again == first and again is not first


def test_a_long_list_of_other_opponents_is_sent_only_on_request(sample, monkeypatch):
    monkeypatch.setattr(public, "_OPPONENTS_LISTED", 5)
    page = sample.get("/hall/sample-open/en/1-why-1.html").text
    assert "<option" not in page and "1-why-1-not.html" in page
    page = sample.get("/hall/sample-open/en/1-why-1-not.html").text
    assert '<option value="2">' in page and '<option value="1">' not in page
    assert 'value="2" selected' in sample.get("/hall/sample-open/en/1-why-1.html?not=2").text
