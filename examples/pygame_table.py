"""A pygame table for any game, with one person against bots. It only draws pages.

pip install ".[images]" pygame-ce
python examples/pygame_table.py cardrites.dream:Game --save dream.txt
"""

import argparse
import io
import pkgutil
import sys
from collections import ChainMap
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import pygame
from pygame import Rect, Surface, Vector2

from cardrites import CardritesError, display, hosting
from cardrites.pages import Card, Field, Offer, Prose, Tally, Zone

# Nothing here looks inside a state, an action or a view.
Table = hosting.Table[Any, Any, Any]

CARD_WIDTH, CARD_HEIGHT, GAP = 80, 110, 12
OF_A_FACE, OF_A_BACK = 26, 8  # How much of a covered card shows in a column.
SLIDE, PAUSE, DOUBLE_CLICK = 0.35, 0.7, 0.4  # In seconds.
FELT, DARK_FELT, PAPER, DARK_PAPER = "#1f4a3d", "#17382e", "#1d2030", "#141622"
INK, DIM, GOLD, RED, BUTTON = "#f2efe6", "#aab4bd", "#f0c662", "#ffa394", "#363d66"


# Pictures. Each is made once, and not on every frame.


@cache
def font(size: int) -> pygame.Font:
    return pygame.font.SysFont("segoeui,helveticaneue,dejavusans,arial", size)


# The texts of this frame and of the last. No older one is kept, as each key makes a new text.
texts = ChainMap[tuple[str, str, int, int], Surface]({}, {})


def text_image(text: str, colour: str, size: int, width: int = 0) -> Surface:
    key = text, colour, size, width
    texts[key] = texts.get(key) or rendered(font(size), text, colour, width)
    return texts[key]


def rendered(face: pygame.Font, text: str, colour: str, width: int) -> Surface:
    # pygame refuses a null character, and a text that has no width.
    return face.render(text.replace("\0", "") + " ", True, colour, wraplength=width)


@lru_cache(maxsize=500)
def card_image(card: Card, height: int = CARD_HEIGHT) -> Surface:
    if card.lying == "sideways":
        height = height * CARD_WIDTH // CARD_HEIGHT
    return pygame.image.load(io.BytesIO(display.card_picture(card).png(height)))


@lru_cache(maxsize=10)
def picture_image(picture: display.Picture, width: int, height: int) -> Surface:
    if picture.svg:
        image = pygame.image.load(io.BytesIO(picture.png(height)))
    else:
        monospace = pygame.font.SysFont("consolas,menlo,dejavusansmono", 15)
        image = rendered(monospace, picture.text, INK, width)
    return pygame.transform.smoothscale_by(image, min(1, width / image.width))


class Pane:
    """A part of the window that scrolls by itself. It is filled from the top down."""

    def __init__(self, colour: str) -> None:
        self.colour, self.rect = colour, Rect()
        self.left = self.width = self.y = self.height = self.scroll = 0

    def begin(self, screen: Surface, rect: Rect) -> None:
        self.screen, self.rect = screen, rect
        self.scroll = max(0, min(self.scroll, self.height - rect.height))
        self.left, self.width = rect.left + GAP, max(rect.width - 3 * GAP, 2 * CARD_WIDTH)
        self.y = rect.top + GAP - self.scroll
        screen.set_clip(rect)
        screen.fill(self.colour)

    def text(self, text: str, colour: str = INK, size: int = 15, indent: int = 0) -> None:
        if text:
            image = text_image(text, colour, size, self.width - indent)
            self.screen.blit(image, (self.left + indent, self.y))
            self.y += image.height + GAP // 2

    def box(self, fill: str, *lines: tuple[str, str, int]) -> Rect:
        """Draw a box around some lines, each of which is a text, a colour and a size."""
        images = [text_image(*line, self.width - 2 * GAP) for line in lines if line[0]]
        rect = Rect(self.left, self.y, self.width, sum(image.height for image in images) + GAP)
        pygame.draw.rect(self.screen, fill, rect, border_radius=6)
        self.y += GAP // 2
        for image in images:
            self.screen.blit(image, (self.left + GAP, self.y))
            self.y += image.height
        self.y += GAP
        return rect

    def end(self) -> None:
        """Note how high the contents are, and draw a scroll bar if they don't fit."""
        rect = self.rect
        self.height = self.y + self.scroll - rect.top + GAP // 2
        if self.height > rect.height:
            scale = rect.height / self.height
            bar = (rect.right - 8, rect.top + self.scroll * scale, 5, rect.height * scale)
            pygame.draw.rect(self.screen, DIM, bar, border_radius=2)


class Window:
    """Shows one seat's page, and passes its clicks and keys to the table."""

    def __init__(self, table: Table, save: Path | None = None) -> None:
        self.table, self.save, self.seat = table, save, table.people[0]
        self.page = table.page(self.seat)
        self.picked: tuple[str, ...] = ()
        self.typing: str | None = None  # The key of the field that has the keyboard.
        self.just_typed, self.notice = False, ""
        self.worker = ThreadPoolExecutor(1)
        self.thinking: tuple[Future[object], str] | None = None

        self.screen = pygame.display.set_mode((1200, 760), pygame.RESIZABLE)
        pygame.display.set_caption(self.page.title)
        pygame.key.set_repeat(400, 40)
        self.board, self.own = Pane(FELT), Pane(DARK_FELT)
        self.story, self.question, self.offers = Pane(PAPER), Pane(DARK_PAPER), Pane(DARK_PAPER)
        self.targets: list[tuple[Rect, Card | Field | Offer | Zone]] = []
        self.since_click, self.last_click, self.pointer = DOUBLE_CLICK, Vector2(), Vector2()

        self.since_step = SLIDE
        self.places: dict[str, Vector2] = {}  # Where each card is drawn, by its key.
        self.old_places: dict[str, Vector2] = {}
        self.seat_places: dict[int | None, Vector2] = {}
        self.mover: int | None = None
        self.sliding: list[tuple[Surface, Vector2]] = []

    def frame(self, seconds: float) -> bool:
        """Do one frame, so many seconds after the last. Return whether the window is open."""
        self.since_step += seconds
        self.since_click += seconds
        try:
            for event in pygame.event.get():
                if event.type == pygame.QUIT:
                    return False
                self.handle(event)
            self.let_bots_move()
        except CardritesError as error:
            self.notice = str(error)
        self.draw()
        return True

    # Playing.

    def offer_into(self, zone: Zone) -> Offer | None:
        """Find the one offer that takes the picked cards to a zone."""
        offers = [o for o in self.page.offers_for(self.picked) if zone.key and o.to == zone.key]
        return offers[0] if len(offers) == 1 else None

    def click(self, target: Card | Field | Offer | Zone | None) -> None:
        self.typing = target.key if isinstance(target, Field) else None
        if isinstance(target, Card):
            self.picked = self.page.pick(self.picked, target.key)
        elif isinstance(target, Offer):
            self.show_step(self.table.choose(self.seat, target.key))
        elif isinstance(target, Zone):
            self.click(self.offer_into(target))

    def let_bots_move(self) -> None:
        if self.thinking is not None:
            answer, point = self.thinking
            if answer.done() and self.since_step >= PAUSE:
                self.thinking = None
                self.show_step(self.table.advance(answer.result(), at=point))
        elif (step := self.table.pending) is not None:
            if step.bot is not None:
                answer = self.worker.submit(step.bot, step.view, step.actions, step.rng)
                self.thinking = answer, self.table.point
            elif self.since_step >= PAUSE:
                self.show_step(self.table.advance())

    def edit(self, field: Field, event: pygame.Event) -> None:
        text = self.table.writing(self.seat).get(field.key, "")
        if event.type == pygame.TEXTINPUT:
            text += event.text
        elif event.key == pygame.K_BACKSPACE:
            text = text[:-1]
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            if field.brief:
                self.typing = None
            else:
                text += "\n"
        self.just_typed = True
        self.keep(self.table.write(self.seat, field.key, text))

    def show_step(self, table: Table) -> None:
        """Start the cards sliding from where they are now."""
        self.old_places, self.mover, self.since_step = self.places, self.page.to_act, 0
        self.picked, self.targets = (), []
        if self.typing is None:
            self.story.scroll = self.offers.scroll = 0
        self.keep(table)

    def keep(self, table: Table) -> None:
        self.table, self.page, self.notice = table, table.page(self.seat), ""
        if self.save is not None:
            try:
                save_table(table, self.save)
            except OSError as error:
                self.notice = f"The game could not be saved: {error}"

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            # The second half of a double click would land on whatever the first had brought up.
            if self.since_click >= DOUBLE_CLICK or self.last_click.distance_to(event.pos) > GAP:
                self.since_click, self.last_click = 0, Vector2(event.pos)
                under = [target for rect, target in self.targets if rect.collidepoint(event.pos)]
                self.click(under[-1] if under else None)
        elif event.type == pygame.MOUSEWHEEL:
            for pane in (self.board, self.own, self.story, self.offers):
                if pane.rect.collidepoint(self.pointer):
                    pane.scroll -= 40 * event.y
        elif event.type == pygame.MOUSEMOTION:
            self.pointer = Vector2(event.pos)
        elif event.type in (pygame.TEXTINPUT, pygame.KEYDOWN):
            for field in self.page.fields:
                if field.key == self.typing:
                    self.edit(field, event)

    # Drawing. Cards are on the left and words on the right, with the person's own at the bottom.

    def draw(self) -> None:
        left = Rect(0, 0, self.screen.width * 5 // 8, self.screen.height)
        right = Rect(left.right, 0, self.screen.width - left.width, left.height)
        self.targets, self.places, self.sliding = [], {}, []
        texts.maps = [{}, texts.maps[0]]
        # Each column is shared out from the bottom up, by the heights of the last frame.
        for pane, column, wanted, fill in (
            (self.own, left, min(self.own.height, left.height * 2 // 3), self.draw_own),
            (self.board, left, left.height, self.draw_board),
            (self.offers, right, min(self.offers.height, right.height * 3 // 5), self.draw_offers),
            (self.question, right, self.question.height, self.draw_question),
            (self.story, right, right.height, self.draw_story),
        ):
            height = min(wanted, column.height)
            rect = Rect(column.left, column.bottom - height, column.width, height)
            column.height -= height
            pane.begin(self.screen, rect)
            fill(pane)
            pane.end()
        self.screen.set_clip(None)
        self.screen.blits(self.sliding)
        self.just_typed = False
        pygame.display.flip()

    def draw_board(self, pane: Pane) -> None:
        for seat in (None, *range(len(self.page.names))):
            if seat != self.seat:
                self.draw_seat(pane, seat)
        for part in self.page.parts:
            if isinstance(part, display.Picture):
                image = picture_image(part, pane.width, 400)
                self.screen.blit(image, (pane.left, pane.y))
                pane.y += image.height + GAP
            elif isinstance(part, Prose) and self.is_on_board(part):
                self.draw_words(pane, [part])

    def is_on_board(self, prose: Prose) -> bool:
        """With no other seats to show, the board has room for the prose that has a card."""
        return len(self.page.names) == 1 and prose.card is not None

    def draw_own(self, pane: Pane) -> None:
        self.draw_seat(pane, self.seat)

    def draw_seat(self, pane: Pane, seat: int | None) -> None:
        """Draw a seat's name and tallies, and its zones side by side for as long as they fit."""
        parts = [p for p in self.page.parts if isinstance(p, Tally | Zone) and p.seat == seat]
        words = [] if seat is None else [self.page.names[seat]]
        words += [str(part) for part in parts if isinstance(part, Tally)]
        self.seat_places[seat] = Vector2(pane.left, pane.y)
        to_act = seat is not None and seat == self.page.to_act
        pane.text("  ·  ".join(words), GOLD if to_act else INK, 17)
        x, top, group = pane.left, pane.y, ""
        for zone in (part for part in parts if isinstance(part, Zone)):
            label = zone.label
            if self.is_stacked(zone) and zone.cards:
                label += f" ({len(zone.cards)})"
            spacing, width = self.spread_of(zone, pane.width)
            width = max(width, text_image(label, DIM, 13).width)
            if x > pane.left and (zone.group != group or x + width > pane.left + pane.width):
                x, top = pane.left, pane.y
            self.screen.blit(text_image(label, DIM, 13), (x, top))
            area = self.draw_zone(pane, zone, Vector2(x, top + 26), spacing)
            x += width + (GAP if zone.group else 2 * GAP)
            pane.y, group = max(pane.y, area.bottom + 26), zone.group

    def is_stacked(self, zone: Zone) -> bool:
        """A stack is spread out while a card under its top can be picked."""
        return zone.shape == "stack" and not any(map(self.can_pick, zone.cards[:-1]))

    def spread_of(self, zone: Zone, room: int) -> tuple[int, int]:
        """Return how far each card lies to the right of the last, and the zone's whole width."""
        wide = max((card_image(card).width for card in zone.cards), default=CARD_WIDTH)
        if zone.shape == "column" or self.is_stacked(zone):
            return 0, wide
        gaps = max(len(zone.cards), zone.places, 1) - 1
        spacing = min(wide + 6, (room - wide) // max(gaps, 1))
        if zone.minor and not any(map(self.can_pick, zone.cards)):
            spacing = min(spacing, 20)
        elif zone.shape == "fan" and not any(card.name for card in zone.cards):
            spacing = min(spacing, OF_A_BACK)
        return spacing, wide + gaps * spacing

    def draw_zone(self, pane: Pane, zone: Zone, place: Vector2, spacing: int) -> Rect:
        cards = zone.cards[-1:] if self.is_stacked(zone) else zone.cards
        area = Rect(place, (CARD_WIDTH, CARD_HEIGHT))
        for index in range(max(len(cards), zone.places, 1)):
            rect = Rect(place, (CARD_WIDTH, CARD_HEIGHT))
            area.union_ip(rect)
            down = 0
            if index >= len(cards):
                pygame.draw.rect(self.screen, "#4a7566", rect, 1, border_radius=6)
            else:
                self.draw_card(pane, cards[index], place, spacing or CARD_WIDTH)
                if zone.shape == "column":
                    down = OF_A_FACE if cards[index].name else OF_A_BACK
            place = place + Vector2(spacing, down)
        if self.offer_into(zone) is not None:
            # This target comes after the zone's cards, and so takes a click on any of them.
            pygame.draw.rect(self.screen, GOLD, area.inflate(8, 8), 2, border_radius=8)
            self.targets.append((area.clip(pane.rect), zone))
        return area

    def can_pick(self, card: Card) -> bool:
        return bool(self.page.pick((), card.key))

    def draw_card(self, pane: Pane, card: Card, place: Vector2, room: int) -> None:
        image = card_image(card)
        if room >= CARD_WIDTH // 2:
            caption = text_image(card.caption, DIM, 12)
            self.screen.blit(caption, place + Vector2(2, image.height + 4), (0, 0, room - 4, 20))
        if card.key in self.picked:
            place = place - Vector2(0, 8)
        rect = image.get_rect(topleft=place)
        self.targets.append((rect.clip(pane.rect), card))
        # A card that was hidden until now comes from the seat that moved.
        start = self.old_places.get(card.key, self.seat_places.get(self.mover, place))
        if card.key and start != place and self.since_step < SLIDE:
            place = start.smoothstep(place, self.since_step / SLIDE)
            self.sliding.append((image, place))
        else:
            if self.can_pick(card):
                colour = GOLD if card.key in self.picked else "#6fd3b0"
                pygame.draw.rect(self.screen, colour, rect.inflate(5, 5), border_radius=8)
            self.screen.blit(image, place)
        self.places[card.key] = place

    def draw_story(self, pane: Pane) -> None:
        asked = {offer.field for offer in self.page.offers_for(self.picked)}
        parts = [
            part
            for part in self.page.parts
            if (isinstance(part, Prose) and not self.is_on_board(part))
            or (isinstance(part, Field) and part.key not in asked)
        ]
        self.draw_words(pane, (part for part in parts if not part.minor))
        if self.page.news:
            self.draw_words(pane, [Prose("\n".join(self.page.news), heading="What happened")])
        self.draw_words(pane, (part for part in parts if part.minor))
        self.draw_words(pane, [Prose(self.page.rules, heading="The rules", minor=True)])

    def draw_words(self, pane: Pane, parts: Iterable[Prose | Field]) -> None:
        for part in parts:
            if isinstance(part, Field):
                self.draw_field(pane, part)
                continue
            indent, bottom = 0, pane.y
            if part.card is not None:
                image = card_image(part.card, 80)
                self.screen.blit(image, (pane.left, pane.y))
                indent, bottom = image.width + GAP, pane.y + image.height
            pane.text(part.heading, GOLD, 16, indent)
            for paragraph in part.paragraphs:
                pane.text(paragraph, DIM if part.minor else INK, 15, indent)
            pane.y = max(pane.y, bottom) + GAP // 2

    def draw_field(self, pane: Pane, field: Field) -> None:
        pane.text(field.question, DIM if field.minor else INK)
        if field.key == self.typing:
            rect = pane.box("white", (field.text + "|", "black", 15))
            if self.just_typed:
                pane.scroll += max(0, rect.bottom + GAP - pane.rect.bottom)
        elif field.text:
            rect = pane.box("#d9d5c7", (field.text, "black", 15))
        else:
            rect = pane.box("#d9d5c7", ("Click here to write.", "#5a5a5a", 15))
        self.targets.append((rect.clip(pane.rect), field))

    def draw_question(self, pane: Pane) -> None:
        pane.text(self.page.question, GOLD, 17)
        pane.text(self.notice, RED)

    def draw_offers(self, pane: Pane) -> None:
        offers = self.page.offers_for(self.picked)
        fields = {field.key: field for field in self.page.fields}
        for offer in offers:
            if offer.field in fields:
                self.draw_field(pane, fields.pop(offer.field))
            lines = (offer.label, INK, 16), (offer.detail, DIM, 13), (offer.warning, RED, 13)
            self.targets.append((pane.box(BUTTON, *lines).clip(pane.rect), offer))
        if any(offer.cards for offer in self.page.offers) and not (offers and self.picked):
            pane.text("Click an outlined card to pick it, or to put it back.", DIM)


def save_table(table: Table, path: Path) -> None:
    """Replace the file in one step, so that a kill can't leave half of it."""
    scratch = path.with_name(f"{path.name}.tmp")
    scratch.write_bytes(table.dumps().encode())
    scratch.replace(path)


def open_table(name: str, save: Path | None) -> Table:
    sys.path.insert(0, str(Path.cwd()))
    if ":" not in name:
        raise ValueError("name the game as MODULE:NAME, such as cardrites.dream:Game")
    game: Any = pkgutil.resolve_name(name)  # A game's class, or a game with its own settings.
    table: Table
    if save is not None and save.exists():
        table = hosting.Table.loads(save.read_bytes(), game, follow=False)
    else:
        new: Any = game() if callable(game) else game
        table = Table(new, follow=False)
    if len(table.people) != 1:
        raise ValueError(f"this window seats one person, and {save} has {len(table.people)}")
    if save is not None:
        save_table(table, save)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a card game against bots, in a window.")
    parser.add_argument("game", metavar="MODULE:NAME", help="such as cardrites.dream:Game")
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep the game here, and resume")
    options = parser.parse_args()
    pygame.display.init()
    pygame.font.init()
    try:
        window = Window(open_table(options.game, options.save), options.save)
        window.draw()  # Drawing a card needs the `images` extra and a font.
    except (CardritesError, OSError, ImportError, AttributeError, TypeError, ValueError) as error:
        sys.exit(f"Can't play {options.game}: {error}")
    clock = pygame.Clock()
    while window.frame(clock.tick(60) / 1000):
        pass


if __name__ == "__main__":
    main()
