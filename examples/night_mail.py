"""Star Maker inside another program, under that program's own theme and in its own save.

Run `python examples/night_mail.py`. The program keeps a purse, and pays a wage for each move.
"""

import json
from collections.abc import Callable
from pathlib import Path

from cardrites import Record, starmaker
from cardrites.hosting import Table

THEME = """
format = 2
partial = true
title = "Night Mail"
prologue = "The sacks are aboard, and the lamp is lit. You have until dawn to find their readers."
final.title = "The Dead Letter Office"
words.prologue = "The Quay"
words.credit = "Played by the rules of Starclouds, by Beka Westberg."

names.KD = "The Drowned King"
names."ace of hearts" = "Old Faithful"
pictures.folder = "night_mail_art"

[terms]
journey = "round"
world = ["island", "islands"]
challenge = ["errand", "errands"]
crisis = ["squall", "squalls"]
companion = ["oarsman", "oarsmen"]
final = "Last Delivery"
epiphany = "daybreak"
vision = "beacon"
homecoming = "retreat"
clubs = "Ropes"
diamonds = "Lamps"
hearts = "Letters"
spades = "Anchors"
"""
PACK = starmaker.Pack.loads(THEME, folder=Path(__file__).parent)


def play(save: Path, ask: Callable[[str], str] = input, seed: int | None = None) -> None:
    """Play on from the program's save, until the game is over or the player types no number."""
    if save.exists():
        kept = json.loads(save.read_text("utf-8"))
        table, purse = Table.loads(kept["cards"], starmaker.Game, pack=PACK), kept["purse"]
    else:
        table, purse = Table(Record(starmaker.Game(), seed), pack=PACK), 0
    while (page := table.page(0)).offers:
        print(f"\n{page.title}. Your purse holds {purse}.", *page.news, page, sep="\n")
        offers = {str(number): offer for number, offer in enumerate(page.offers, 1)}
        offer = offers.get(ask("".join(f"{n}. {o.label}\n" for n, o in offers.items())))
        if offer is None:
            return
        for field in page.fields:
            if field.key == offer.field:
                table = table.write(0, field.key, ask(f"{field.question} "))
        table, purse = table.choose(0, offer.key), purse + 1
        save.write_text(json.dumps({"purse": purse, "cards": table.dumps()}), "utf-8")
    print(page, table.journal(0).markdown(), sep="\n\n")


if __name__ == "__main__":
    play(Path("night-mail.json"))
