"""The example chat bot plays any game, keeps secrets, and loses nothing in a restart."""

import asyncio
import re
import threading
from contextlib import asynccontextmanager
from functools import partial

import attrs
import pytest

from cardrites import dream, starmaker
from examples.chat_bot import ChatBot, Message
from examples.hearts import Hearts, HeartsGuide, careful
from tests.support.helpers import ROOT
from tests.support.processes import run_python
from tests.support.secrets import leaks

GAMES = {"dream": dream.Game, "starmaker": starmaker.Game, "hearts": partial(Hearts, target=20)}


class Chat:
    def __init__(self):
        self.inbox, self.posts = asyncio.Queue(), []

    async def receive(self):
        return await self.inbox.get()

    async def say(self, room, text):
        self.posts.append((room, None, text))

    async def whisper(self, room, person, text):
        self.posts.append((room, person, text))

    def heard(self, room, person):
        return "\n".join(text for at, to, text in self.posts if at == room and to in (None, person))

    async def send(self, room, person, *texts, wait=True):
        for text in texts:
            self.inbox.put_nowait(Message(room, person, text))
        while not self.inbox.empty():
            await asyncio.sleep(0)
        if wait:
            await self.bot.rooms[room].inbox.join()

    def table(self, room):
        return self.bot.rooms[room].table


@asynccontextmanager
async def running(folder, games=GAMES):
    """Run the bot, and then stop it with no warning."""
    chat = Chat()
    chat.bot = ChatBot(games, folder, chat)
    task = asyncio.create_task(chat.bot.run())
    try:
        async with asyncio.timeout(120):
            yield chat
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


@pytest.mark.parametrize("start", ["dream Ben bot", "starmaker", "hearts Ben"])
def test_a_game_is_played_to_its_end_through_restarts_with_no_secret_told(start, tmp_path):
    async def play_a_little(number):
        async with running(tmp_path) as chat:
            await chat.send("den", "Ada", "help" if number else f"start {start}")
            for _ in range(9):
                table = chat.table("den")
                for seat in [seat for seat in table.people if table.page(seat).offers][:1]:
                    if "(write 1)" in chat.posts[-1][2]:
                        written.append(f"Line {len(written)}.")
                        await chat.send("den", "Ada", f"write 1 {written[-1]}")
                    await chat.send("den", table.names()[seat], "1")
            assert "can't be done" not in chat.heard("den", "Ada")
            for seat, person in [(0, "Ada"), (1, "Ben"), (None, "a spectator")]:
                if "dream" in start:
                    assert leaks(chat.heard("den", person), chat.table("den").record, seat) == []
            public.append(chat.heard("den", None))
            return chat.table("den")

    written, public = [], []
    for number in range(100):
        table = asyncio.run(play_a_little(number))
        if table.page(0).to_act is None and not table.page(0).offers:
            break
    news = [sentence for page in table.pages(None, "0.0") for sentence in page.news]
    assert "\n".join(filter(None, public)).split("\n") == [*news, table.page(None).question]
    assert sorted(re.findall(r"Line \d+\.", table.dumps())) == sorted(written)
    assert len(written) > 10 or start != "starmaker"


def test_a_number_sent_twice_acts_once_and_cards_can_be_named(tmp_path):
    async def play():
        async with running(tmp_path) as chat:
            await chat.send("den", "Ada", "start hearts")
            cards = chat.table("den").choices(0)[-1].action.cards
            await chat.send("den", "Ada", *[" ".join(map(str, cards)).lower()] * 2)
            assert chat.table("den").record.actions[0].cards == cards
            assert "the game has moved on" in chat.posts[-1][2]
            await chat.send("den", "Eve", "look")
            assert chat.posts[-1][:2] == ("den", "Eve")
            heard = chat.heard("den", "Eve")
            assert not any(re.search(rf"\b({card}|{card.name})\b", heard) for card in cards)

    asyncio.run(play())


def test_no_room_waits_for_anothers_bot(tmp_path):
    thinking, done = threading.Semaphore(0), threading.Event()

    def slow(view, actions, rng):
        thinking.release()
        assert done.wait(120)
        return careful(view, actions, rng)

    class SlowGuide(HeartsGuide):
        def bots(self):
            return {"slow": slow}

    @attrs.frozen
    class Slow(Hearts):
        guide = property(SlowGuide)

    async def play():
        async with running(tmp_path, {"hearts": Slow, "dream": dream.Game}) as chat:
            try:
                for room in map(str, range(40)):
                    await chat.send(room, "Ada", "start hearts")
                    await chat.send(room, "Ada", "1", wait=False)
                    await asyncio.to_thread(thinking.acquire)
                await chat.send("den", "Ben", "start dream")
                await chat.send("den", "Ben", "1")
                assert len(chat.table("den").record.actions) >= 2
                assert len(chat.table("0").record.actions) == 1
            finally:
                done.set()

    asyncio.run(play())


def test_the_console_version_runs(tmp_path):
    line = ["-m", "examples.chat_bot", "cardrites.dream:Game", "--folder", tmp_path]
    told = run_python(*line, input="hello\nden A\x1b: start dream\n", cwd=ROOT, check=True).stdout
    assert "[den, to A? alone] Which card will you show?" in told
    assert "Your hand" in run_python(*line, input="", cwd=ROOT, check=True).stdout


def test_a_room_that_cannot_be_sent_to_stops_no_other(tmp_path):
    async def play():
        async with running(tmp_path) as chat:

            async def post(room, *words):
                if room == "gone":
                    raise ConnectionError
                chat.posts.append((room, None, words[-1]))

            chat.say = chat.whisper = post
            await chat.send("gone", "Ada", "start dream")
            await chat.send("den", "Ben", "start dream")
            assert "Which card" in chat.heard("den", "Ben")

    asyncio.run(play())


@pytest.mark.parametrize("damage", ["", "{", "[]", '{"room": "bad", "game": "chess"}'])
def test_a_damaged_file_stops_no_other_room_and_is_replaced_only_if_empty(tmp_path, damage):
    async def play():
        async with running(tmp_path) as chat:
            await chat.send("bad", "Ada", "start dream")
        (path,) = tmp_path.glob("*.json")
        path.write_text(damage)
        async with running(tmp_path) as chat:
            await chat.send("bad", "Ada", "start dream")
            await chat.send("den", "Ben", "start dream")
            assert "Which card" in chat.heard("den", "Ben")
        assert (path.read_text() == damage) == bool(damage)

    asyncio.run(play())
