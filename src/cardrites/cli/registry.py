"""The table of games, and what the commands do with any of them."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Generic, TypeVar

import attrs

from cardrites import bots, dream, starmaker
from cardrites.cli import saves, seats
from cardrites.cli.commands import simulate
from cardrites.cli.console import Console
from cardrites.cli.own_games import import_game
from cardrites.cli.packs import pack_path, with_pack_noted
from cardrites.cli.sessions.base import Session
from cardrites.cli.sessions.dream import DreamSession
from cardrites.cli.sessions.plain import PlainSession
from cardrites.cli.sessions.starmaker import REAL_CARDS, StarMakerSession
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import read_file, remove_strays
from cardrites.core.game.protocols import A, Bot, Game, GameState, ResamplingGame, S, V
from cardrites.core.game.settings import with_settings
from cardrites.core.records import syntax
from cardrites.core.records.notes import Note, is_bookkeeping, with_bookkeeping
from cardrites.core.records.record import Record
from cardrites.core.validation import one_of, whole
from cardrites.core.wording import counted, quoted
from cardrites.dream.model.orders import as_orders
from cardrites.dream.story import pack as dream_pack
from cardrites.lab.trials import distinct_names
from cardrites.packs.entries import Schema
from cardrites.starmaker.story import pack as starmaker_pack

P = TypeVar("P")
G = TypeVar("G")


def configured(game: G, options: Namespace, players: int | None = None) -> G:
    """Return a game with the `--rule` and `--orders` flags applied, for so many players."""
    texts = {}
    for rule in options.rule:
        name, equals, text = rule.partition("=")
        if not equals:
            raise InvalidArgument(f"a rule is written NAME=VALUE, not {quoted(rule)}")
        texts[name.replace("-", "_")] = text
    if options.orders is not None:
        texts["orders"] = as_orders(dream.read_orders(options.orders)).as_text()
    return with_settings(
        game,
        texts
        if players is None or players == getattr(game, "players", None)
        else texts | {"players": str(players)},
    )


@attrs.frozen
class GameEntry(Generic[S, A, V, P]):
    """All that the commands need of one game."""

    game: Callable[[], Game[S, A, V]]
    session: type[Session[S, A, V, P]]
    own_bots: Mapping[str, Bot[V, A]] = attrs.Factory(dict)
    schema: Schema | None = None
    load_pack: Callable[[Path], P] | None = None

    def bots(self, game: Game[S, A, V]) -> Mapping[str, Bot[V, A]]:
        """Return the bots that can sit at a table, by name. The first fills empty seats."""
        search = {"ismcts": bots.ISMCTS(game)} if isinstance(game, ResamplingGame) else {}
        return {**self.own_bots, **search, "random": bots.random}

    def simulate(self, options: Namespace, console: Console) -> None:
        """Let bots play many games."""
        known = self.bots(self.game())
        unnamed = options.bots is seats.USUAL_BOT and options.bots not in known
        kinds = (
            ["random"] if unnamed else [one_of(n, known, "a bot") for n in options.bots.split(",")]
        )
        game = self.table(options, len(kinds) if len(kinds) > 1 else None)
        ready, kinds = self.bots(game), kinds * (game.players // len(kinds))
        names = distinct_names(kinds)
        seated = {name: ready[kind] for name, kind in zip(names, kinds, strict=True)}
        simulate.simulate(game, seated, options, console)

    def table(self, options: Namespace, seated: int | None) -> Game[S, A, V]:
        """Return the game that the flags describe, for so many players if they were named."""
        players = options.players if options.players is not None else seated
        if seated not in (None, players):
            named = counted(seated or 0, "player")
            raise InvalidArgument(f"--players is {players}, but {named} were named")
        return configured(self.game(), options, players)

    def play(self, options: Namespace, console: Console) -> None:
        """Start a game, and play it."""
        named = None if options.seats is None else seats.parse_seats(options.seats)
        game = self.table(options, None if named is None else len(named))
        others = [seats.Player(next(iter(self.bots(game))))] * (game.players - 1)
        seated = named or (seats.Player(seats.HUMAN), *others)
        record = _with_seats_noted(Record(game, options.seed), seated)
        self._check_seats(game, seated)
        if options.real_cards:
            if not isinstance(game, starmaker.Game) or seated[0].kind != seats.HUMAN:
                raise InvalidArgument("--real-cards is for a person who plays Star Maker")
            record = record.with_notes(with_bookkeeping(record.notes, REAL_CARDS, "yes"))
        record = with_pack_noted(record, options.save or Path(game.name), options.pack, self.schema)
        file = saves.create_save(options.save, game.name, record.dumps())
        self._run(console, record, file, seated, options.pack, options.game)

    def resume(self, options: Namespace, console: Console) -> None:
        """Play on from a save."""
        file = saves.SaveFile.read(options.file)
        record = Record.load(options.file, self.game)
        seated = self._who_sits(record, options.seats)
        pack = pack_path(record, options.file, options.pack, self.schema)
        self._check_seats(record.game, seated)
        remove_strays(options.file)
        if options.seats is not None or options.pack is not None:
            record = with_pack_noted(record, options.file, options.pack, self.schema)
            record = _with_seats_noted(record, seated)
            file.write(record.dumps())
        self._run(console, record, file, seated, pack, options.game)

    def _run(
        self,
        console: Console,
        record: Record[S, A, V],
        file: saves.SaveFile,
        seated: tuple[seats.Player, ...],
        pack: Path | None,
        name: str | None,
    ) -> None:
        prose = self.load_pack(pack) if pack and self.load_pack else None
        self.session(console, record, file, seated, self.bots(record.game), prose).run(
            ["--game", name] if name and ":" in name else []
        )

    def replay(self, options: Namespace, console: Console) -> None:
        """Tell a record from its start, with its notes."""
        whole_game = Record.load(options.file, self.game)
        game, seat = whole_game.game, options.seat
        if seat is not None:
            whole(seat, "--seat", 0, game.players - 1)
        elif game.players == 1:
            seat = 0
        names = seats.names_for(self._who_sits(whole_game, None), seat)
        notes: dict[int, list[Note]] = {}
        for note in whole_game.notes:
            if note.text and not is_bookkeeping(note):
                notes.setdefault(note.after, []).append(note)
        steps = len(whole_game.lines)
        points = [whole_game.undo(steps - done) for done in range(steps + 1)]
        first, last = next(whole_game.replay()), whole_game.state
        console.show(first if options.open else game.view(first, seat))
        console.say()
        for done, point in enumerate(points):
            for event in point._events(min(1, done)):
                self.session.tell(console, event if options.open else event.seen_by(seat), names)
            for note in notes.pop(len(point.actions), []):
                console.say(
                    f"{note.label}: {note.text}" if note.label else note.text, lead="    | "
                )
        console.say()
        console.show(last if options.open else game.view(last, seat))

    def _check_seats(self, game: Game[S, A, V], seated: tuple[seats.Player, ...]) -> None:
        for player in seated:
            one_of(player.kind, [seats.HUMAN, *self.bots(game)], f"a player of {game.name}")

    def _who_sits(self, record: Record[S, A, V], given: str | None) -> tuple[seats.Player, ...]:
        players = record.game.players
        noted = [note.text for note in record.notes if note.label == seats.NOTE_LABEL]
        text = (
            given if given is not None else noted[0] if noted else ",".join([seats.HUMAN] * players)
        )
        seated = seats.parse_seats(text)
        if len(seated) != players:
            raise InvalidArgument(
                f"the game has {counted(players, 'seat')}: name each with --seats"
            )
        return seated


def _with_seats_noted(record: Record[S, A, V], seated: tuple[seats.Player, ...]) -> Record[S, A, V]:
    """Note who sits where, at the start, so that no undo removes it."""
    text = ", ".join(map(str, seated))
    return record.with_notes(with_bookkeeping(record.notes, seats.NOTE_LABEL, text))


AnyEntry = (
    GameEntry[dream.State, dream.Action, dream.View, dream.Pack]
    | GameEntry[starmaker.State, starmaker.Action, starmaker.View, starmaker.Pack]
    | GameEntry[GameState, object, object, None]
)

GAMES: dict[str, AnyEntry] = {
    "starmaker": GameEntry(
        starmaker.Game,
        StarMakerSession,
        {"heuristic": starmaker.bots.heuristic, "expert": starmaker.bots.expert},
        starmaker_pack.SCHEMA,
        starmaker.load_pack,
    ),
    "dream": GameEntry(
        dream.Game,
        DreamSession,
        {"heuristic": dream.bots.heuristic, "expert": dream.bots.expert},
        dream_pack.SCHEMA,
        dream.load_pack,
    ),
}


def entry_for(name: str) -> AnyEntry:
    """Return one of our games, or a user's if it is named as MODULE:NAME."""
    if ":" not in name:
        return GAMES[one_of(name, GAMES, "a game")]
    game = import_game(name)
    return GameEntry(lambda: game, PlainSession[GameState, object, object])


def entry_for_save(path: Path, own: str | None) -> AnyEntry:
    """Find which game a record is of."""

    def named(data: bytes) -> AnyEntry:
        line = syntax.parse(data).header.get("game")
        if line is None:
            raise FormatError("the record does not name its game: add a line such as 'game: dream'")
        try:
            return GAMES[one_of(line.text, GAMES, "a game that this command knows")]
        except InvalidArgument as error:
            advice = "For a game of your own, add --game MODULE:NAME"
            raise FormatError(f"{error}. {advice}".replace("?.", "?"), line.number) from None

    return read_file(path, syntax.LARGEST_RECORD, named) if own is None else entry_for(own)
