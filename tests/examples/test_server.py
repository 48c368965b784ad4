"""The example server, as a client with no browser sees it."""

import html
import json
import os
import re
import shutil

import pytest
from fastapi.testclient import TestClient

from cardrites import Record, dream, hosting
from examples.server import MOST_BYTES, Rooms, make_app, restore
from tests.support.helpers import SAMPLES

ADA = {"game": "dream", "seat1": "person", "name1": "Ada"}
ADA_AND_BEN = {**ADA, "seat2": "person", "name2": "Ben"}
QUESTION = "world 1 question 1"


class Site:
    """A server whose time passes only when a test says so."""

    def __init__(self, path):
        self.path, self.time = path, 0
        self.restart()

    def restart(self):
        self.rooms = Rooms(self.path, now=lambda: self.time)
        self.client = TestClient(make_app(self.rooms))

    def open(self, form):
        return links_on(self.client.post("/rooms", data=form))

    def ask(self, link, do, **request):
        response = self.client.post(link, content=json.dumps({"do": do, **request}))
        assert response.status_code == 200
        return response.json()

    @property
    def table(self):
        return restore(self.rooms.run("SELECT saved FROM rooms")[0][0])

    def move(self, link, seat):
        assert "refused" not in self.ask(link, "move", value=self.table.page(seat).offers[0].key)


def links_on(response):
    return re.findall(r'href="(/seat/[^"]+)"', response.text)


def error_on(response):
    assert response.headers["content-type"].startswith("text/html")
    return html.unescape(re.search(r'<p class="error"[^>]*>(.*?)</p>', response.text)[1])


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "rooms.sqlite")


@pytest.fixture
def timed(site):
    """Open a room with a clock of a minute, in which Ada has picked and waits for Ben."""
    table = hosting.Table(Record(dream.Game(2), seed=7), ["Ada", "Ben"], follow=False)
    ada, ben = links_on(site.client.get(f"/room/{site.rooms.open(table, 60)}"))
    site.move(ada, 0)
    return ada, ben


def test_each_row_is_one_seat_and_the_links_have_an_address_of_their_own(site):
    rows = {"name1": "Ada, Ben,", "seat3": "expert", "seat4": "person", "name4": "bot"}
    made = site.client.post("/rooms", data={**ADA, **rows, "seat6": "heuristic"})
    assert (site.table.people, site.table.names()[::2]) == ((0, 2), ["Ada, Ben,", "bot"])
    assert "expert, human:bot, heuristic" in site.table.dumps()
    assert site.client.get(made.url).text == made.text
    assert site.rooms.run("SELECT count(*) FROM rooms") == [(1,)]
    link, room = links_on(made)[1], made.url.path.removeprefix("/room/")
    page = site.client.get(link).text
    assert "<title>bot · Dream into the Void</title>" in page
    assert room not in page + json.dumps(site.ask(link, "look"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "game must be one of 'dream', 'starmaker'"),
        ({"seat2": "__class__"}, "seat2 must be one of"),
        ({"seat1": "expert"}, "at least one seat needs a person"),
        ({"seat3": "person", "name3": "  "}, "the person in seat 3 needs a name"),
        ({"seat2": "person", "name2": "ada"}, "two people have the same name"),
        ({"name1": "A" * 101}, "at most 100 characters"),
        ({"name1": "A\0da"}, "control character"),
        ({"game": "starmaker", "seat2": "expert"}, "Star Maker has only one seat"),
        ({"clock": "60"}, "a turn clock needs two or more people"),
        ({"clock": "-1"}, "clock must be one of"),
    ],
)
def test_a_bad_form_gets_a_page_with_the_cause_and_makes_no_room(site, change, cause):
    response = site.client.post("/rooms", data={**ADA, **change})
    assert (response.status_code, cause in error_on(response)) == (400, True)
    assert site.rooms.run("SELECT * FROM rooms") == []


@pytest.mark.parametrize("name", [b"%ED%A0%80", b"\xed\xa0\x80"])
def test_a_lone_surrogate_in_a_name_is_refused(site, name):
    response = site.client.post("/rooms", content=b"game=dream&seat1=person&name1=" + name)
    assert (response.status_code, "lone surrogate" in error_on(response)) == (400, True)


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/seat/%ED%A0%80", 404, "no seat"),
        ("/room/nothing", 404, "no room"),
        ("/nothing", 404, "no page"),
        ("/rooms", 405, "can't be opened"),
    ],
)
def test_a_wrong_address_gets_a_page_with_the_cause(site, path, status, cause):
    response = site.client.get(path)
    assert (response.status_code, cause in error_on(response)) == (status, True)


def test_a_bad_request_is_refused_and_changes_nothing(site):
    (link,) = site.open({**ADA, "game": "starmaker"})
    before = site.path.read_bytes()
    for body in (b"", b"[]", b"7", b"\xff", b"[" * 100_000):
        response = site.client.post(link, content=body)
        assert (response.status_code, "JSON object" in response.json()["detail"]) == (400, True)
    for path in (link, "/rooms"):
        response = site.client.post(path, content=iter([b" " * MOST_BYTES, b"{}"]))
        assert (response.status_code, "4,000,000 bytes" in response.text) == (413, True)
    assert "lone surrogate" in site.ask(link, "write", value=QUESTION, text="\ud800")["refused"]
    assert "at most" in site.ask(link, "write", value=QUESTION, text="a" * 200_001)["refused"]
    assert "full" in site.ask(link, "write", value=QUESTION, text="a\n" * 100_000)["refused"]
    for do in ("\ud800", "move", "write", ["move"]):
        fields = ["value", "was", "at", "step", "seat", "selected", "panel", "art"]
        assert site.ask(link, do, **dict.fromkeys(fields, "\ud800"))["refused"]
    assert site.client.get(f"{link}/news?since=then").status_code == 400
    assert site.path.read_bytes() == before


def test_a_damaged_save_or_database_is_named_but_not_quoted(site):
    (link,) = site.open(ADA)
    site.rooms.run("UPDATE rooms SET saved = 'secret'")
    assert error_on(site.client.get(link)) == "This room's saved game can't be read."
    site.path.write_text("This is no database.")
    assert "can't use its database" in error_on(site.client.get(link))


def test_an_unchanged_poll_is_small_and_neither_writes_nor_replays(site, monkeypatch):
    people = {f"seat{row}": "person" for row in range(1, 7)}
    names = {f"name{row}": str(row) + "é" * 99 for row in range(1, 7)}
    links = site.open({"game": "dream", "clock": "86400", **people, **names})
    site.move(links[0], 0)
    site.time += 86400
    site.ask(links[0], "poll")
    assert site.table.people == (0,)
    monkeypatch.delattr(hosting.Table, "restore")  # Nor can a game be replayed.
    with site.rooms.transaction() as database:
        database.execute("BEGIN IMMEDIATE")  # Nobody else can write now.
        replies = [site.client.post(link, json={"do": "poll"}) for link in links]
    assert all(reply.is_success and len(reply.content) < 300 for reply in replies)


def test_a_move_replays_no_game(site, monkeypatch):
    (link,) = site.open({**ADA, "seat2": "heuristic"})
    site.move(link, 0)
    monkeypatch.delattr(hosting.Table, "restore")
    assert "refused" not in site.ask(link, "advance")


def test_a_move_is_saved_before_the_bots_answer(site):
    (link,) = site.open({**ADA, "seat2": "heuristic"})
    site.move(link, 0)
    site.restart()
    assert (len(site.table.record.actions), site.ask(link, "look")["pending"]) == (1, "yes")
    assert "pending" not in site.ask(link, "advance")
    assert site.table.waiting_for == (0,)


@pytest.mark.parametrize("release", ["release-0.2", "release-0.3"])
def test_a_database_of_a_released_server_opens_with_its_links(tmp_path, release):
    shutil.copy(SAMPLES / release / "server.sqlite", tmp_path)
    site = Site(tmp_path / "server.sqlite")
    seats = (SAMPLES / release / "server-seats.jsonl").read_text("utf-8").splitlines()
    for seat in map(json.loads, seats):
        link = seat["link"]
        assert "<title>Ada · " in site.client.get(link).text
        assert site.client.get(f"{link}/news").json() == seat["news"]
        assert "Über &lt;b&gt;all" in site.ask(link, "panel", value="writing")["html"]
        site.ask(link, "write", value=seat["field"], text="Later.")
        site.restart()
        kept = site.rooms.table(site.rooms.find(link.removeprefix("/seat/"))[0]).writing(0)
        assert re.fullmatch(r"(?s)On stilts\..*Later\.", kept[seat["field"]])


def test_a_late_seat_goes_to_a_bot_and_an_open_tab_does_not_take_it_back(site, timed):
    ada, ben = timed
    site.time = 59
    assert (site.ask(ben, "poll")["seconds"], site.ask(ada, "poll")["lent"]) == ("1", "")
    site.time = 60
    assert site.ask(ada, "poll")["lent"] == "1"
    site.client.get(ben)
    assert [site.ask(ben, do)["lent"] for do in ("poll", "look", "advance")] == ["1"] * 3
    assert site.table.waiting_for == (0,)
    assert site.ask(ben, "panel")["lent"] == ""
    assert site.table.people == (0, 1)


def test_typing_restarts_the_clock_and_takes_a_seat_back(site, timed):
    ada, ben = timed
    site.time = 50
    assert site.ask(ben, "write", value="response", text="Hm")["seconds"] == "60"
    site.time = 109
    assert site.ask(ada, "poll")["lent"] == ""
    site.time = 110
    assert site.ask(ada, "poll")["lent"] == "1"
    assert site.ask(ben, "write", value="response", text="Hmm", was="Hm")["lent"] == ""
    assert site.table.writing(1) == {"response": "Hmm"}


def test_a_seat_is_lent_only_while_another_person_waits(site, timed):
    ada, ben = timed
    site.time = 1000
    assert site.ask(ben, "look")["lent"] == ""
    site.ask(ada, "advance")
    site.time = 2000
    assert [site.ask(link, "poll")["lent"] for link in (ben, ada)] == ["1", "1"]
    site.ask(ben, "panel")
    assert site.ask(ben, "poll")["lent"] == ""


def test_a_restart_gives_a_whole_turn_and_keeps_a_lent_seat(site, timed):
    ada, ben = timed
    site.time = 1000
    site.restart()
    assert (site.ask(ada, "poll")["lent"], site.ask(ben, "poll")["seconds"]) == ("", "60")
    site.time += 60
    site.ask(ada, "poll")
    site.restart()
    assert [site.ask(ben, do)["lent"] for do in ("poll", "panel")] == ["1", ""]


def test_a_lent_seat_gives_the_other_person_no_undo_and_no_save(site, timed):
    ada, _ = timed
    site.time = 60
    site.ask(ada, "advance")
    before = site.table
    assert "only your own last move" in site.ask(ada, "undo", value="sure")["refused"]
    assert "secrets" in site.ask(ada, "save")["refused"]
    assert site.table == before


def test_lent_seats_are_given_back_at_the_end(site, timed):
    ada, ben = timed
    site.time = 60
    site.ask(ada, "advance")
    site.ask(ada, "resign", value="sure")
    while "pending" in site.ask(ada, "advance"):
        pass
    assert (site.table.record.state.to_act, site.ask(ben, "poll")["lent"]) == (None, "")


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_new_database_is_its_owners_alone(tmp_path):
    Site(tmp_path / "rooms.db").open(ADA_AND_BEN)
    assert (tmp_path / "rooms.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("name", ["you", " YOU", "y\u200bou", "\u200b", "\u3164", "A\u200dda"])
def test_a_name_that_would_mislead_or_not_show_is_refused(site, name):
    assert site.client.post("/rooms", data={**ADA_AND_BEN, "name2": name}).status_code == 400


def test_a_save_is_offered_to_a_person_alone_and_to_no_other(site):
    for form, is_offered in ((ADA, True), (ADA_AND_BEN, False)):
        assert ("Download a save" in site.ask(site.open(form)[0], "look")["html"]) == is_offered


@pytest.mark.parametrize("was_lent", [False, True])
def test_the_tab_of_one_who_resigned_sets_no_bot_to_play_for_another(site, was_lent):
    seats = ["Ada", "Ben", dream.bots.heuristic]
    table = hosting.Table(Record(dream.Game(3), seed=7), seats, follow=False)
    table = table.hand_over(1, dream.bots.heuristic) if was_lent else table
    room = site.rooms.open(table.hand_over(1, None), 60)
    site.rooms.run("UPDATE rooms SET saved = ?", table.resign(0).dumps())
    for _ in range(5):
        site.time += 100
        site.ask(f"/seat/{site.rooms.links(room)[0]}", "advance")
    assert site.table.waiting_for == (1,)


def test_one_who_comes_back_is_told_that_a_bot_finished_their_game(site, timed):
    ada, ben = timed
    site.time = 60
    site.ask(ada, "poll")
    while (table := site.table).record.state.to_act is not None:
        site.ask(ada, "advance") if table.pending else site.move(ada, 0)
    site.restart()
    assert site.ask(ben, "look")["finished"] == "1"
