"""A chat bot that hosts any game in many rooms. Name the games that it is to offer:

python -m examples.chat_bot cardrites.dream:Game cardrites.starmaker:Game examples.hearts:Hearts

The console stands in for a chat service. Type lines such as `den Ada: start dream Ben bot`.
"""

import argparse
import asyncio
import hashlib
import json
import logging
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Protocol, TypeAlias, TypeVar

import attrs

from cardrites import CardritesError, InvalidArgument, display, hosting, pages

# A room may hold any game, and nothing here looks inside a state, an action or a view.
Table: TypeAlias = hosting.Table[Any, Any, Any]
Games: TypeAlias = Mapping[str, Callable[..., Any]]
T = TypeVar("T")

LONGEST_LIST = 40
APOLOGY = "Something went wrong. Send any message to try again."
HELP = (
    "start GAME begins a game against bots, and start GAME Ben bot seats you, Ben and a bot. Then "
    "send the number of a choice, or its cards. write 1 TEXT adds a line to a numbered question. "
    "You can also send look, rules, hint, undo, resign and journal."
)


@attrs.frozen
class Message:
    room: str
    person: str
    text: str


class ChatService(Protocol):
    """All that the bot needs of a chat service. Pass one to `ChatBot`, in place of `Console()`.

    `say` and `whisper` must split any text that is too long for the service. They must also turn
    off its markup and mentions, because the text may hold what a player wrote.
    """

    async def receive(self) -> Message | None:
        """Wait for the next message to the bot. `None` means that the service has closed.

        Identify each person by an id that the service has checked, since anyone who can use that
        id can see the person's hand. Give a direct message the room in which its sender plays.
        """

    async def say(self, room: str, text: str) -> None:
        """Post to everyone in a room."""

    async def whisper(self, room: str, person: str, text: str) -> None:
        """Post to one person alone."""


class Console:
    """A chat service for trying the bot out. Everyone is at one keyboard."""

    async def receive(self) -> Message | None:
        while True:
            try:
                sender, _, text = (await asyncio.to_thread(input)).partition(":")
            except EOFError:
                return None
            if len(sender.split()) == 2:
                room, person = sender.split()
                return Message(room, person, text.strip())
            print("Type a room, a name, a colon and a message, as in: den Ada: help")

    async def say(self, room: str, text: str) -> None:
        for line in text.split("\n"):
            # A player's text must not be able to drive the terminal.
            print("".join(c if c.isprintable() else "?" for c in f"[{room}] {line}"))

    async def whisper(self, room: str, person: str, text: str) -> None:
        await self.say(f"{room}, to {person} alone", text)


# A page as text.


def numbered_fields(page: pages.Page) -> list[pages.Field]:
    return sorted(page.fields, key=lambda field: field.minor)


def describe(page: pages.Page, last: pages.Page | None, everything: bool) -> Iterator[str]:
    """Put a page into lines. Prose that was on the last page is not told again."""
    yield from describe_table(page, last, everything)
    yield from describe_choices(page, everything)


def describe_table(page: pages.Page, last: pages.Page | None, everything: bool) -> Iterator[str]:
    for part in page.parts:
        if isinstance(part, display.Picture):
            yield part.text
        elif isinstance(part, pages.Field) or (part.minor and not everything):
            continue
        elif not isinstance(part, pages.Prose):
            yield describe_cards_or_number(part, page)
        elif everything or last is None or part not in last.parts:
            yield describe_prose(part)


def describe_prose(prose: pages.Prose) -> str:
    words: list[str] = []
    if prose.card is not None:
        words.append(f"[{prose.card.description}]")
    if prose.heading:
        words.append(f"{prose.heading}:")
    return " ".join([*words, *prose.paragraphs])


def describe_choices(page: pages.Page, everything: bool) -> Iterator[str]:
    for number, field in enumerate(numbered_fields(page), 1):
        if everything or not field.minor:
            yield f"(write {number}) {field.question} {field.text}".strip()
    yield page.question
    for number, offer in enumerate(page.offers, 1):
        if number <= LONGEST_LIST or not offer.cards:
            yield f"{number}. {offer.label}. {offer.detail} {offer.warning}".strip()
    if len(page.offers) > LONGEST_LIST:
        yield "There are more. To choose any cards, send their short names."


def describe_cards_or_number(part: pages.Zone | pages.Tally, page: pages.Page) -> str:
    whose = "" if part.seat in (None, page.seat) else f"{page.names[part.seat or 0]}: "
    if isinstance(part, pages.Tally):
        return f"{whose}{part}"
    cards = [f"{card.name or '?'} ({card.description})" for card in part.cards]
    return f"{whose}{part.label}: {'; '.join(cards) or 'none'}"


def chosen_offer(page: pages.Page, text: str) -> pages.Offer:
    """Find the offer that a message names, by its number or by exactly its cards."""
    offers = {str(number): offer for number, offer in enumerate(page.offers, 1)}
    if text in offers:
        return offers[text]
    keys = {card.name.casefold(): card.key for card in page.cards}
    fitting = page.offers_for([keys.get(word, word) for word in text.casefold().split()])
    if len(fitting) != 1 or not text:
        raise InvalidArgument("send the number of one of your choices, or help")
    return fitting[0]


# Rooms.


@attrs.frozen
class Seen:
    """The page that a person was last sent, which is the one that their numbers refer to."""

    page: pages.Page
    point: str


class Room:
    """One room's game. It takes one message at a time, and saves before it tells anyone."""

    def __init__(self, name: str, games: Games, folder: Path, chat: ChatService) -> None:
        self.name, self.games, self.chat = name, games, chat
        self.path = folder / f"{hashlib.sha256(ascii(name).encode()).hexdigest()[:32]}.json"
        self.inbox = asyncio.Queue[tuple[Message, Seen | None] | None]()
        self.seen: dict[str, Seen] = {}
        self.table: Table | None = None
        self.told = ""
        # With a thread of its own, a room never waits for another room's bot.
        self.thread = ThreadPoolExecutor(1)

    def open(self) -> None:
        """Read the room's file. Until that works, the room takes no message and writes nothing."""
        if self.table is None and self.path.exists() and (text := self.path.read_text("utf-8")):
            kept = json.loads(text)
            game, self.told = self.games[kept["game"].replace(" ", "-")], kept["told"]
            self.table = hosting.Table.loads(kept["save"], game, follow=False)

    def keep(self, table: Table) -> None:
        game, save = table.record.game.name, table.dumps()
        scratch = self.path.with_suffix(".tmp")
        kept = {"room": self.name, "game": game, "told": self.told, "save": save}
        scratch.write_text(json.dumps(kept), "utf-8")
        scratch.replace(self.path)
        self.table = table

    async def on_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.thread, work)

    async def run(self) -> None:
        await self.take_turn(None, None)
        while letter := await self.inbox.get():
            await self.take_turn(*letter)
            self.inbox.task_done()
        self.thread.shutdown()

    async def take_turn(self, message: Message | None, seen: Seen | None) -> None:
        """Answer a message, and then let the bots follow. A fault here stops no other room."""
        try:
            self.open()
            if message is not None:
                await self.answer(message, seen)
            while (table := self.table) is not None:
                await self.tell_the_news(table)
                if table.pending is None:
                    await self.send_pages(table)
                    break
                self.keep(await self.on_thread(table.advance))
        except Exception:
            logging.exception("Room %r met a fault.", self.name)
            with suppress(Exception):  # The fault may be that nothing can be sent.
                await self.chat.say(self.name, APOLOGY)

    async def tell_the_news(self, table: Table) -> None:
        if self.told == table.point:
            return
        # A spectator's pages hold just what everyone may know.
        steps = table.pages(None, self.told)
        news = [sentence for page in steps for sentence in page.news]
        if steps and steps[-1].to_act is None:
            news.append(steps[-1].question)
        if news:
            await self.chat.say(self.name, "\n".join(news))
        self.told = table.point
        self.keep(table)

    async def send_pages(self, table: Table) -> None:
        for seat in table.people:
            person, page = table.names()[seat], table.page(seat)
            last = self.seen[person].page if person in self.seen else None
            asked = (page.question, page.offers, page.cards)
            is_new = last is None or asked != (last.question, last.offers, last.cards)
            if is_new and (page.offers or page.to_act is None or last is None):
                await self.chat.whisper(self.name, person, "\n".join(describe(page, last, False)))
            self.seen[person] = Seen(page, table.point)

    async def answer(self, message: Message, seen: Seen | None) -> None:
        word, _, rest = message.text.strip().partition(" ")
        try:
            if word.casefold() == "start":
                self.start(message.person, rest.split())
                return
            if self.table is None or seen is None or word.casefold() == "help":
                reply = f"{HELP} The games are: {', '.join(self.games)}."
            else:
                reply = await self.play(self.table, seen, word.casefold(), rest.strip())
        except CardritesError as refusal:
            reply = f"That can't be done: {refusal}"
        if reply:
            await self.chat.whisper(self.name, message.person, reply)

    def start(self, person: str, words: list[str]) -> None:
        if self.table is not None and self.table.record.state.outcome is None:
            raise InvalidArgument("this room's game is not over")
        if not words or words[0].casefold() not in self.games:
            raise InvalidArgument(f"the games are {', '.join(self.games)}")
        make_game, people = self.games[words[0].casefold()], [person]
        people += [word for word in words[1:] if word.casefold() != "bot"]
        if len(set(people)) < len(people):
            raise InvalidArgument("a person can have only one seat")
        game, seats = make_game(), len(words)
        if seats > game.players:
            try:
                game = make_game(players=seats)
            except TypeError:
                raise InvalidArgument(f"this game has {game.players} seats") from None
        table: Table = hosting.Table(
            game, people + [None] * (game.players - len(people)), follow=False
        )
        if self.table is not None:
            # The last game, and all that was written in it, stays on the disk.
            self.table.record.save(self.path.with_suffix(f".{self.table.record.seed}.txt"))
        self.seen, self.told = {}, table.point
        self.keep(table)

    async def play(self, table: Table, seen: Seen, word: str, rest: str) -> str:
        """Carry out a seated person's message, and return any reply for them alone."""
        seat = seen.page.seat or 0
        if word == "look":
            return "\n".join(describe(table.page(seat), None, True))
        if word == "rules":
            return "\n".join(seen.page.rules)
        if word == "hint":
            return str(await self.on_thread(partial(table.hint, seat)))
        if word == "journal":
            return table.journal(seat).markdown()
        if word == "write":
            self.keep(with_line(table, seen.page, rest))
            return "Kept."
        if word in ("undo", "resign"):
            cost = table.confirmation(seat, "undo" if word == "undo" else "resign")
            if cost and rest.casefold() != "yes":
                return f"{cost} If you are sure, send: {word} yes"
            self.keep(table.undo(seat, at=seen.point) if word == "undo" else table.resign(seat))
            if word == "undo":
                await self.chat.say(self.name, f"{table.names()[seat]} took back a move.")
            return ""
        offer = chosen_offer(seen.page, f"{word} {rest}".strip())
        self.keep(table.choose(seat, offer.key, at=seen.point))
        return ""


def with_line(table: Table, page: pages.Page, text: str) -> Table:
    """Add a line to the field whose number the text begins with."""
    number, _, line = text.partition(" ")
    fields = {str(number): field for number, field in enumerate(numbered_fields(page), 1)}
    if number not in fields:
        raise InvalidArgument("send write, a question's number, and your words")
    seat, field = page.seat or 0, fields[number]
    earlier = "" if field.brief else table.writing(seat).get(field.key, "")
    return table.write(seat, field.key, f"{earlier}\n{line}" if earlier else line)


class ChatBot:
    """Hands each message to its room. A restart goes on with every room in the folder."""

    def __init__(self, games: Games, folder: Path, chat: ChatService) -> None:
        self.games, self.folder, self.chat = games, folder, chat
        self.rooms: dict[str, Room] = {}

    async def run(self) -> None:
        self.folder.mkdir(exist_ok=True)
        async with asyncio.TaskGroup() as tasks:
            for path in self.folder.glob("*.json"):
                try:
                    self.room(json.loads(path.read_text("utf-8"))["room"], tasks)
                except (OSError, ValueError, LookupError, TypeError):
                    logging.exception("%s names no room.", path)
            while message := await self.chat.receive():
                room = self.room(message.room, tasks)
                # A message answers the page that its sender had, even if it must wait its turn.
                room.inbox.put_nowait((message, room.seen.get(message.person)))
            for room in self.rooms.values():
                room.inbox.put_nowait(None)

    def room(self, name: str, tasks: asyncio.TaskGroup) -> Room:
        if name not in self.rooms:
            self.rooms[name] = Room(name, self.games, self.folder, self.chat)
            tasks.create_task(self.rooms[name].run())
        return self.rooms[name]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", metavar="MODULE:NAME")
    parser.add_argument("--folder", type=Path, default=Path("chat-rooms"))
    options = parser.parse_args()
    try:
        games = {kind().name.replace(" ", "-"): kind for kind in map(resolve_name, options.games)}
    except (ImportError, AttributeError, ValueError) as error:
        parser.error(str(error))
    asyncio.run(ChatBot(games, options.folder, Console()).run())
