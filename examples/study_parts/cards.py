"""Which of Dream's cards and orders win, and how much of that is due to our choice of orders."""

# Matplotlib leaves its keyword arguments untyped.
# pyright: reportUnknownMemberType=false

from functools import partial
from math import nan
from statistics import fmean

from cardrites import Record, Rng, dream, lab, tarot
from study_parts.dreams import Dream, turns
from study_parts.page import figure, table
from study_parts.running import SEED, Study

RULES = dream.Rules()
ACE, JUDGEMENT = tarot.card("AW"), tarot.card("M20")


def holders(record: Dream) -> dict[str, float]:
    """Give the win of the seat that held each card, and each order, in its opening hand."""
    start, outcome = next(record.replay()), record.state.outcome
    assert outcome is not None
    wins: dict[str, list[float]] = {}
    for seat, win in zip(start.seats, outcome.payoffs, strict=True):
        for card in seat.hand:
            for name in (str(card), start.rules.orders[card]):
                wins.setdefault(name, []).append(win)
    return {name: fmean(won) for name, won in wins.items()} | {"starter": turns(record)["1"]}


def cards(study: Study) -> None:
    shuffled = {
        f"Shuffle {n}": Rng(f"{SEED}/orders {n}").shuffle(list(RULES.orders.values()))[0]
        for n in (1, 2, 3)
    }
    games = {"Ours": (RULES, 4000)} | {
        name: (dream.Rules(orders=dict(zip(RULES.orders, orders, strict=True))), 500)
        for name, orders in shuffled.items()
    }
    runs = {
        name: study.simulate(
            f"cards {name}", dream.Game(2, rules), dream.bots.heuristic, count, measure=holders
        )
        for name, (rules, count) in games.items()
    }
    rows: list[list[str]] = []
    for name, run in runs.items():
        # A small run may have no implosion, or deal no reveal card.
        implosion = lab.estimate(row["ending"] == "implosion" for row in run.rows())
        reveal = run.measures.get("reveal", lab.Estimate(nan, 0, 1))
        shares = [implosion, run.measures["starter"], reveal]
        rows.append([name, f"{len(run.numbers):,}", *(f"{share:.0%}" for share in shares)])
    head = ["Orders", "Games", "Implosion", "The starter wins", "The holder of a reveal card wins"]
    table(study.docs, "assignments", head, rows)
    found = runs["Ours"].measures
    lines: dict[str, dict[float, lab.Estimate]] = {
        order: {
            float(place): found[str(card)]
            for place, card in enumerate(dream.LADDER)
            if RULES.orders[card] == order and str(card) in found
        }
        for order in dream.ORDERS
    }
    with figure(study.docs, "cards", "the ladder", "its holder wins", lines, joined=False) as ax:
        places = range(0, len(dream.LADDER), 7)
        ax.set_xticks(places, [str(dream.LADDER[place]) for place in places])
        ax.set_ylim(0.25, 0.85)


def holding(card: tarot.Card, rules: dream.Rules, seed: str) -> Dream:
    """Deal a game in which seat 0's hand, which comes after its bridge, has this card."""
    deck, _ = Rng(seed).shuffle(tarot.DECK)
    swapped = {deck[rules.size]: card, card: deck[rules.size]}
    return Record(dream.Game(2, rules), deck=[swapped.get(each, each) for each in deck])


def forced_cards(study: Study) -> None:
    exchanged = {ACE: RULES.orders[JUDGEMENT], JUDGEMENT: RULES.orders[ACE]}
    variants = [RULES, dream.Rules(orders={**RULES.orders, **exchanged})]
    rows: list[list[str]] = []
    for name, card in {"The Ace of Wands": ACE, "Judgement": JUDGEMENT}.items():
        for rules in variants:
            order = rules.orders[card]
            run = lab.simulate(
                partial(holding, card, rules),
                dream.bots.heuristic,
                games=study.games(600),
                seed=f"{SEED} of forced cards",
                executor=study.executor,
                checkpoint=study.checkpoint(f"forced {card} {order}"),
            )
            whose = ", as we assign it" if rules is RULES else ""
            rows.append([name, order + whose, f"{run.seat_wins[0]:.0%}"])
    table(study.docs, "forced cards", ["Card", "Its order", "Its holder wins"], rows)
