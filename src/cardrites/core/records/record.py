"""A whole game as a value: how it started, what was done, and what was written about it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar, overload

import attrs

from cardrites.core.errors import FormatError, IllegalAction, InvalidArgument
from cardrites.core.files import FilePath, read_file, write_file
from cardrites.core.game.judge import Asker, Judge
from cardrites.core.game.protocols import (
    A,
    Game,
    GameState,
    S,
    SupportsInterventions,
    SupportsParseAction,
    SupportsReveals,
    V,
)
from cardrites.core.records import header, labels, syntax
from cardrites.core.records.history import Moment, history
from cardrites.core.records.links import Intervention, Link
from cardrites.core.records.notes import Note, Piece, as_note_text
from cardrites.core.records.papers import TYPED_CARDS, Facts, Papers
from cardrites.core.records.starts import Start, choose_start
from cardrites.core.validation import as_instance, as_int, as_tuple
from cardrites.core.wording import counted, hint, quoted

if TYPE_CHECKING:
    from cardrites.core.game.events import Event
    from cardrites.core.rng import Seed

_NO_PAPERS = Papers()

# The loaders have type variables of their own, since Pyright would not infer the class's.
S2 = TypeVar("S2", bound=GameState)
A2 = TypeVar("A2")
V2 = TypeVar("V2")
E = TypeVar("E", bound="Event", covariant=True)


class _NamesEvents(Protocol[E]):
    """A state that tells type checkers which events its game has. Nothing calls this."""

    def _event_type_(self) -> E: ...


class WithEvents(Protocol[E]):
    @property
    def state(self) -> _NamesEvents[E]: ...


@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Record(Generic[S, A, V]):
    """One play of a game: how it started, every action since, and what was written.

    A record can be replayed, undone and saved. It never changes, so `apply`, `undo` and the like
    each return a new record. It holds every hidden card, so send a player a view, and never the
    record.

    Args:
        game: The game to play, such as `dream.Game(players=2)`.
        seed: Text or an int, which decides the deal. With no seed, deck or position, a random
            seed is made.
        deck: All the cards, top first, to deal from in place of a shuffled deck. Dream takes one.
        position: A state to start from, in place of a new deal.

    Raises:
        InvalidArgument: If you give more than one of `seed`, `deck` and `position`.

    Examples:
        >>> from cardrites import Record, dream
        >>> record = Record(dream.Game(players=2), seed=7).apply("show M3")
        >>> record.actions
        (<show M3>,)
        >>> Record.loads(record.dumps(), dream.Game) == record
        True
    """

    _game: Game[S, A, V]
    _start: Start[S]
    _last: Link[S, A]
    _papers: Papers

    def __init__(
        self,
        game: Game[S, A, V],
        seed: Seed | None = None,
        *,
        deck: str | Iterable[object] | None = None,
        position: S | None = None,
    ) -> None:
        start = choose_start(game, seed, deck, position)
        self.__attrs_init__(game, start, Link(start.state), _NO_PAPERS)

    @property
    def game(self) -> Game[S, A, V]:
        """The game that is being played, with its number of players and its house rules."""
        return self._game

    @property
    def seed(self) -> str | None:
        """The seed, or `None` if the record starts from a deck or a position."""
        return self._start.seed

    @property
    def state(self) -> S:
        """The state after the last action."""
        return self._last.state

    @property
    def actions(self) -> tuple[A, ...]:
        """The actions, first to last."""
        return tuple([step for step in self._steps() if not isinstance(step, Intervention)])

    @property
    def lines(self) -> tuple[str, ...]:
        """The notation of each action, first to last, and any intervention with `!` before it."""
        return tuple(map(str, self._steps()))

    @property
    def history(self) -> Sequence[Moment[S, A, V]]:
        """The game at the deal, and after each action or intervention since.

        Examples:
            >>> from cardrites import Record, dream
            >>> record = Record(dream.Game(players=2), seed=7).apply("show M3")
            >>> [moment.action for moment in record.history]
            [None, <show M3>]
        """
        return history(self._game, self._last)

    @property
    def notes(self) -> tuple[Note, ...]:
        """The notes, first to last. Each of the `pieces` is among them, as a note with a label."""
        return tuple(labels.as_notes(self._papers, list(self.replay())))

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """Every seat's writing, first to last."""
        return tuple(self._papers.pieces.values())

    def writing(self, seat: int) -> dict[str, str]:
        """Return what one seat has written at a table, as a text for the key of each field."""
        seat = as_int(seat, "seat", 0, self._game.players - 1)
        texts = {piece.key: piece.text for piece in self.pieces if piece.seat == seat}
        typed = self._papers.facts.typed_cards
        return texts if typed is None else texts | {TYPED_CARDS: typed}

    def replay(self) -> Iterator[S]:
        """Yield the state in which each action was taken, and then the present state.

        Examples:
            >>> from cardrites import Record, dream
            >>> record = Record(dream.Game(players=2), seed=7).apply("show M3")
            >>> [state.to_act for state in record.replay()]
            [0, 1]
        """
        # A state that an intervention follows is left out.
        return iter({link.actions: link.state for link in self._links()}.values())

    def apply(self, action: A | str, *, seat: Asker = ...) -> Record[S, A, V]:
        """Take an action, and return the new record.

        Args:
            action: An action, or its notation.
            seat: The seat that asks. If you give it, the action is refused out of that seat's turn.

        Raises:
            IllegalAction: If the rules do not allow the action now.

        Examples:
            >>> from cardrites import Record, dream
            >>> record = Record(dream.Game(players=2), seed=7)
            >>> record.apply("show M3")
            <Record of dream: 1 action, seat 1 to act>
        """
        move = self._read(action, seat)
        return self._at(self._last.then(move, self._game.apply(self._last.state, move)))

    @overload
    def step(
        self: WithEvents[E], action: A | str, *, seat: Asker = ...
    ) -> tuple[Record[S, A, V], tuple[E, ...]]: ...
    @overload
    def step(
        self, action: A | str, *, seat: Asker = ...
    ) -> tuple[Record[S, A, V], tuple[Event, ...]]: ...
    def step(
        self, action: A | str, *, seat: Asker = ...
    ) -> tuple[Record[S, A, V], tuple[Event, ...]]:
        """Take an action as `apply` does. Return the new record, and the events that it caused.

        A game that has no `step` method has no events. An event may name a hidden card, so show
        a player `event.seen_by(seat)`.
        """
        # `apply` is the judge, so that a game whose `step` disagrees still saves what will load.
        after = self.apply(action, seat=seat)
        return after, Moment(self._game, after._last).events

    def intervene(self, text: str) -> Record[S, A, V]:
        """Make a change that is no player's action, such as `resign 1` in Dream.

        Such a change is called an intervention, and it is saved with the actions. Nothing checks
        who asked for it, so do not pass on a player's text.

        Raises:
            IllegalAction: If the game has no such intervention, or refuses it.
        """
        game = self._game
        if not isinstance(game, SupportsInterventions):
            raise IllegalAction("not_legal", f"{game.name} has no interventions, such as resigning")
        state, _, kept = game.intervene(self.state, text)
        return self._at(self._last.then(Intervention(kept), state))

    def undo(self, actions: int = 1) -> Record[S, A, V]:
        """Return the record as it was some actions ago, without the notes that were added since.

        To take back a move and keep all that was written, use a `hosting.Table`.

        Args:
            actions: How many actions to take back. An intervention counts as one.

        Raises:
            InvalidArgument: If the record has fewer actions than that.

        Examples:
            >>> from cardrites import Record, dream
            >>> record = Record(dream.Game(players=2), seed=7)
            >>> record.apply("show M3").undo() == record
            True
        """
        last = self._back(actions)[-1]
        return with_papers(self._at(last), self._papers.as_they_were(last.actions))

    def undo_reveals(self, actions: int = 1) -> bool:
        """Say whether any of the last actions showed someone a card that was hidden from them.

        Undoing such an action would leave that player knowing too much. If a game has no `reveals`
        method, every action is taken to have shown something.

        Args:
            actions: How many actions you mean to undo.
        """
        game = self._game
        links = self._back(actions)
        if not isinstance(game, SupportsReveals):
            return len(links) > 1
        return any(game.reveals(before.state, after.state) for after, before in pairwise(links))

    def note(self, text: str, label: str = "") -> Record[S, A, V]:
        """Return the record with a note added after its last action.

        Args:
            text: Any text, of at most 100,000 characters.
            label: A name of your own for this kind of note.
        """
        note = Note(self._last.actions, text, label)
        if labels.is_plain(note, self.state, self._game.players):
            return with_papers(self, self._papers.with_last(note))
        return self.with_notes([*self.notes, note])

    def with_notes(self, notes: Iterable[Note]) -> Record[S, A, V]:
        """Return the record with these notes in place of all those that it has.

        Raises:
            InvalidArgument: If a note's `after` is more than the record's number of actions.
        """
        checked = [as_instance(note, Note, "a note") for note in as_tuple(notes, "the notes")]
        for note in checked:
            as_int(note.after, "a note's place", 0, self._last.actions)
        papers = self._read_notes(checked)
        # The edition is not among `notes`, so it stays.
        facts = attrs.evolve(papers.facts, edition=papers.facts.edition or facts_of(self).edition)
        return with_papers(self, attrs.evolve(papers, facts=facts))

    def dumps(self) -> str:
        """Return the record as text that people can read and edit. `Record.loads` reads it back.

        Examples:
            >>> from cardrites import Record, dream
            >>> record = Record(dream.Game(players=2), seed=7).apply("show M3")
            >>> record.dumps().splitlines()[:-1]
            ['cardrites record 1', 'game: dream', 'version: 1', 'players: 2', 'seed: 7', '',
             'show M3']
        """
        least_format = 3 if labels.needs_format_3(self._papers, self.state) else 1
        notes = labels.spelled(self._papers)
        return syntax.write(self._header(), self._steps(), notes, least_format)

    def save(self, path: FilePath) -> None:
        """Write the text of `dumps` to a UTF-8 file. `Record.load` reads it back.

        Any file that is there is replaced in one step, so a crash can't leave half a save. Only
        its owner may read a new file.

        Examples:
            >>> from tempfile import TemporaryDirectory
            >>> from cardrites import Record, dream
            >>> record = Record(dream.Game(players=2), seed=7).apply("show M3")
            >>> with TemporaryDirectory() as folder:
            ...     record.save(f"{folder}/game.txt")
            ...     Record.load(f"{folder}/game.txt", dream.Game) == record
            True
        """
        write_file(path, self.dumps(), private=True)

    @staticmethod
    def loads(
        text: str | bytes, game: Callable[[], Game[S2, A2, V2]] | Game[S2, A2, V2]
    ) -> Record[S2, A2, V2]:
        """Read a record from text, and check every action by playing it.

        Args:
            text: What `dumps` wrote, or the same thing typed by hand.
            game: The game's class, such as `dream.Game`. The number of players and the house rules
                then come from the text. If you pass a game itself, such as `dream.Game(players=3)`,
                the text must have that game's settings.

        Raises:
            FormatError: If the text is not a record of that game, or has an illegal action. The
                message names the line.
        """
        parsed = syntax.parse(text)
        configured, start = header.read(parsed.header, game)
        record = begun(configured, start)
        for line in parsed.steps:
            try:
                record = record.intervene(line.text) if line.intervenes else record.apply(line.text)
            except IllegalAction as refusal:
                raise FormatError(f"{quoted(line.text)}: {refusal}", line.number) from refusal
        check = parsed.check
        if parsed.after is not None:
            # Other text may follow a record, but a legal action there would be lost.
            with suppress(IllegalAction):
                record.apply(parsed.after.text)
                raise FormatError(syntax.GOES_ON, check.number)
        if check.text and check.text != syntax.checksum(record._header(), record._steps()):
            reason = "the game is not as it was saved: a setting or an action was changed or cut"
            raise FormatError(f"{reason}. If you meant it, leave just 'end' here", check.number)
        try:
            return with_papers(record, record._read_notes(parsed.notes, is_old=parsed.format < 3))
        except InvalidArgument as error:
            raise FormatError(str(error)) from None

    @staticmethod
    def load(
        path: FilePath, game: Callable[[], Game[S2, A2, V2]] | Game[S2, A2, V2]
    ) -> Record[S2, A2, V2]:
        """Read a record from a file that `save` wrote, as in `Record.load(path, dream.Game)`.

        Args:
            path: The file to read.
            game: The game's class, or a game, as for `loads`.

        Raises:
            FormatError: If the file is not a record of that game. The message names the line.
            OSError: If the file can't be opened.
        """
        return read_file(path, syntax.LARGEST_RECORD, lambda data: Record.loads(data, game))

    def _read_notes(self, notes: Iterable[Note], *, is_old: bool = False) -> Papers:
        return labels.read(notes, list(self.replay()), self._game.players, is_old=is_old)

    def _header(self) -> dict[str, str]:
        return header.write(self._game, self._start)

    def _read(self, action: A | str, seat: Asker) -> A:
        state = self._last.state
        Judge.check_open(state, seat)
        if not isinstance(action, str):
            return action
        if isinstance(self._game, SupportsParseAction):
            parsed: A = self._game.parse_action(action)
            return parsed
        return _by_notation(action, self._game.legal_actions(state))

    def _at(self, last: Link[S, A]) -> Record[S, A, V]:
        """Return this record with another last link. Every step calls it, so it spares a call."""
        record: Record[S, A, V] = object.__new__(Record)
        record.__attrs_init__(self._game, self._start, last, self._papers)
        return record

    def _back(self, steps: int) -> list[Link[S, A]]:
        """Return the last link and so many before it, latest first."""
        if as_int(steps, "the number of actions", 0) > self._last.steps:
            have = counted(self._last.steps, "action")
            raise InvalidArgument(f"the record has {have}, so {steps} can't be undone")
        return list(islice(self._last.backwards(), steps + 1))

    def _links(self) -> list[Link[S, A]]:
        """Return every link, first to last."""
        return list(self._last.backwards())[::-1]

    def _steps(self) -> tuple[A | Intervention, ...]:
        return tuple([link.came_by[1] for link in self._links() if link.came_by])

    def _parts(
        self,
    ) -> tuple[Game[S, A, V], Start[S], tuple[A | Intervention, ...], tuple[Note, ...]]:
        return self._game, self._start, self._steps(), self.notes

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if isinstance(other, Record) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts())

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        # Pickle would recurse once for each link.
        return _rebuild, (*self._parts()[:3], tuple(labels.spelled(self._papers)))

    def __str__(self) -> str:
        return f"{self!r}\n{self.state}"

    def _repr_svg_(self) -> str | None:
        draw = getattr(self.state, "_repr_svg_", None)
        return None if draw is None else str(draw())

    def __repr__(self) -> str:
        outcome = self.state.outcome
        status = outcome.ending if outcome else f"seat {self.state.to_act} to act"
        return f"<Record of {self._game.name}: {counted(self._last.actions, 'action')}, {status}>"


def is_same_deal(one: Record[S, A, V], other: Record[S, A, V]) -> bool:
    """Say whether two records start alike."""
    return one._start == other._start


def goes_on_from(record: Record[S, A, V], earlier: Record[S, A, V]) -> bool:
    """Say whether a record begins with all the steps of another of its deal."""
    extra = record._last.steps - earlier._last.steps
    if extra < 0:
        return False
    links = islice(record._last.backwards(), extra, None)
    for ours, theirs in zip(links, earlier._last.backwards(), strict=True):
        if ours is theirs:  # They share all that came before.
            break
        if ours.came_by and theirs.came_by and str(ours.came_by[1]) != str(theirs.came_by[1]):
            return False
    return True


def papers_of(record: Record[S, A, V]) -> Papers:
    """Return all that a record holds besides its game."""
    return record._papers


def facts_of(record: Record[S, A, V]) -> Facts:
    """Return what a record says of how it is played."""
    return record._papers.facts


def with_papers(record: Record[S, A, V], papers: Papers) -> Record[S, A, V]:
    """Return a record with other papers. Each of their places must be within its actions."""
    changed: Record[S, A, V] = object.__new__(Record)
    changed.__attrs_init__(record._game, record._start, record._last, papers)
    return changed


def with_facts(record: Record[S, A, V], facts: Facts) -> Record[S, A, V]:
    """Return a record with other facts."""
    return with_papers(record, attrs.evolve(record._papers, facts=facts))


def with_piece(record: Record[S, A, V], piece: Piece) -> Record[S, A, V]:
    """Return a record with a piece, in place of any that has its seat and key."""
    return with_papers(record, record._papers.with_piece(piece))


def with_text(record: Record[S, A, V], seat: int, key: str, text: str) -> Record[S, A, V]:
    """Return a record in whose `writing` a seat's field holds a text."""
    papers = record._papers
    if key == TYPED_CARDS and papers.facts.real_cards:
        return with_facts(record, attrs.evolve(papers.facts, typed_cards=as_note_text(text)))
    piece = papers.pieces.get((seat, key), Piece(seat, key, text, after=record._last.actions))
    return with_piece(record, attrs.evolve(piece, text=text))


def begun(game: Game[S, A, V], start: Start[S]) -> Record[S, A, V]:
    record: Record[S, A, V] = object.__new__(Record)
    record.__attrs_init__(game, start, Link(start.state), _NO_PAPERS)
    return record


def _rebuild(
    game: Game[S, A, V], start: Start[S], steps: Iterable[A | Intervention], notes: Iterable[Note]
) -> Record[S, A, V]:
    """Play a record again from its parts. Pickles name this function."""
    record = begun(game, start)
    for step in steps:
        if isinstance(step, Intervention):
            record = record.intervene(step.text)
        else:
            record = record._at(record._last.then(step, game.apply(record.state, step)))
    return record.with_notes(notes)


def _by_notation(text: str, legal: Sequence[A]) -> A:
    """Find a legal action by its notation, forgiving case and spaces where that is unambiguous."""
    notations = {str(action): action for action in legal}
    if text in notations:
        return notations[text]
    alike = [key for key in notations if key.casefold().split() == text.casefold().split()]
    if len(alike) == 1:
        return notations[alike[0]]
    raise IllegalAction("not_legal", f"{quoted(text)} can't be done now: {hint(text, notations)}")
