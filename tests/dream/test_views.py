"""Who sees what in Dream."""

import re
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from cardrites import Record, Rng, dream, tarot
from tests.support.dream_tables import HAND, OTHER, go, stacked, table
from tests.support.helpers import dream_games, records, text, texts, viewers


def test_each_viewer_sees_only_what_the_rules_show_them():
    me = {"hand": HAND, "bridge": "[AW] 2W (3W)", "curses": "KS", "discard": "AP", "deck": "? ?"}
    state = table(me, OTHER)
    own, other, spectator = (dream.view(state, seat).seats[0] for seat in (0, 1, None))
    assert (text(own.hand), text(own.bridge)) == (HAND, "[?] 2W (3W)")
    assert (other.hand, text(other.bridge)) == (None, "[?] 2W (?)")
    assert other == spectator
    assert (other.hand_count, other.deck_count, other.size, other.score) == (4, 2, 3, -12)
    assert (text(other.curses), text(other.discard)) == ("KS", "AP")
    assert (text(dream.view(state, 0).hand), dream.view(state, None).hand) == (HAND, ())


def test_a_pick_is_secret_until_all_have_picked_and_then_remembered():
    state = dream.new_game(2, deck=stacked("9W KW QW", "5C KC QC"))
    state, (picked,) = dream.step(state, "show 9W")
    assert texts([picked.seen_by(0).card, picked.seen_by(1).card]) == ["9W", "None"]
    assert texts(dream.view(state, seat).seats[0].pick for seat in (0, 1)) == ["9W", "None"]
    seats = dream.view(dream.show(state, "5C"), None).seats
    assert [text(seat.known) for seat in seats] == ["9W", "5C"]


def test_a_card_returned_face_up_is_remembered_and_one_returned_face_down_is_not():
    me = {"hand": "7W", "bridge": "[AW] 2W", "curses": "KS"}
    state = go(table(me, OTHER, special={"7W": "return"}), "play 7W")
    for target, known in [("bridge 0", ""), ("bridge 1", "2W"), ("curse KS", "KS")]:
        assert text(dream.view(go(state, f"return {target}"), 1).seats[0].known) == known


def test_a_known_card_may_be_any_card_played_face_down_since():
    me = {"hand": "7W 2C", "bridge": "(AW) KW", "deck": "3C 4C"}
    you = {"hand": "AS 2S", "bridge": ""}
    state = table(me, you, special={"7W": "return"})
    state = go(state, "play 7W", "return bridge 1", "play AS")
    views = [dream.view(go(state, f"play {card} down"), 1) for card in ("KW", "2C")]
    assert views[0] == views[1]
    assert [text(entry.may_be) for entry in views[0].seats[0].bridge] == ["", "", "KW"]


def test_a_known_card_is_forgotten_when_it_comes_into_the_open():
    me = {"hand": "7W 2C", "bridge": "(AW) (2W)", "known": "7W AW"}
    state = table(me, OTHER)
    for action, known in [("reveal 0", "7W"), ("curse 1 7W", "AW"), ("reveal 1", "AW 7W")]:
        seat = dream.view(go(state, action), 1).seats[0]
        assert text(seat.known) == known
        assert {text(entry.may_be) for entry in seat.bridge if not entry.face_up} == {known}


def test_at_the_end_every_bridge_is_open_and_no_score_changes():
    me = {"hand": HAND, "bridge": "[AW] (2W)", "known": "2W 2C"}
    state = go(table(me, {"deck": ""}), "play 7W down")
    seat = dream.view(state, None).seats[0]
    assert (text(seat.bridge), seat.score, seat.hand) == ("[AW] (2W) (7W)", 0, None)
    assert text(seat.known) == "2C"


def test_resampling_spreads_known_cards_evenly():
    me = {"hand": "7W 2C", "bridge": "(AW) KW", "deck": "3C 4C", "known": "2C"}
    state = table(me, {"hand": "AS 2S", "bridge": ""}, special={"7W": "return"})
    view = dream.view(go(state, "play 7W", "return bridge 1", "play AS", "play 3C down"), 1)
    counts = Counter()
    for seed in range(2000):
        seat = dream.resample(view, Rng(seed)).seats[0]
        places = {entry.card: at for at, entry in enumerate(seat.bridge)}
        counts[tuple(places.get(card, "hand") for card in tarot.cards("2C KW"))] += 1
    # KW has three places: two in hand, and position 2. 2C then has three, with position 0.
    ninths = {("hand", "hand"): 2, (0, "hand"): 2, (2, "hand"): 2, ("hand", 2): 2, (0, 2): 1}
    assert counts.keys() == ninths.keys()
    assert all(abs(counts[key] / 2000 - share / 9) < 0.03 for key, share in ninths.items())


def test_resampling_spreads_unseen_cards_and_invents_picks():
    state = dream.new_game(2, seed=1)
    view = dream.view(dream.apply(state, dream.legal_actions(state)[0]), 1)
    guesses = [dream.resample(view, Rng(seed)).seats[0] for seed in range(1500)]
    tops = Counter(seat.deck[0] for seat in guesses)
    assert len(tops) == 75
    assert max(tops.values()) < 40
    assert min(Counter(seat.hand.index(seat.pick) for seat in guesses).values()) > 440


def seen_so_far(states, viewer):
    """Every card that has been before the viewer's eyes, worked out from the states alone."""
    seen = set()
    for state in states:
        for number, seat in enumerate(state.seats):
            seen.update(seat.curses, seat.discard, seat.known, seat.hand * (number == viewer))
            seen.update(e.card for e in seat.bridge if e.face_up or state.outcome)
    return seen


def given_to(viewer, record, action):
    record, events = record.step(action)
    state = record.state
    view = dream.view(state, viewer)
    events = [event.seen_by(viewer) for event in events]
    told = [view, repr(view), str(view), dream.to_json(view), events, texts(events)]
    if viewer is not None:
        told.append(dream.legal_actions(state, seat=viewer))
        probes = ("play 7W", "reveal 0", "discard M3", "curse 1 KS", "exhume 2P")
        told += [str(dream.why_not(state, probe, seat=viewer)) for probe in probes]
    return record, told


@given(records(dream_games), st.data())
def test_swapping_unseen_cards_changes_nothing_that_a_viewer_is_given(record, data):
    viewer = data.draw(st.sampled_from(viewers(record.game)))
    length = data.draw(st.integers(1, len(record.actions)))
    seen = seen_so_far(list(record.replay())[: length + 1], viewer)
    deck = Rng(record.seed).shuffle(record.game.rules.cards)[0]
    unseen = [card for card in deck if card not in seen]
    swap = dict(zip(texts(unseen), texts(data.draw(st.permutations(unseen))), strict=True))

    def swapped(words):
        return re.sub(r"\w+", lambda word: swap.get(word[0], word[0]), words)

    one, other = Record(record.game, deck=deck), Record(record.game, deck=swapped(text(deck)))
    for action in record.actions[:length]:
        one, told = given_to(viewer, one, action)
        other, told_otherwise = given_to(viewer, other, swapped(str(action)))
        assert told == told_otherwise


@given(records(dream_games))
def test_cards_are_conserved_and_no_seat_gets_more_turns_than_its_deck_has_cards(record):
    turns = Counter()
    for state in record.replay():
        cards = list(state.out_of_play)
        for seat in state.seats:
            cards += [*seat.hand, *seat.deck, *seat.curses, *seat.discard]
            cards += [entry.card for entry in seat.bridge]
        assert tuple(sorted(cards)) == state.rules.cards
        turns[state.turn] += state.phase == "move"
    assert max(turns.values()) <= state.rules.deck_size


def test_an_undo_says_whether_it_takes_back_something_seen():
    me = {"hand": HAND, "bridge": "[AW] 2W 3W"}
    state = table(me, OTHER)
    record = Record(dream.Game(2, state.rules), position=state)
    assert not record.apply("play 7W down").undo_reveals()
    assert record.apply("play 7W").undo_reveals()
    assert record.apply("reveal 0").undo_reveals()
    # The clean-up shows nothing new, but the next seat then draws.
    assert record.apply("play 7W down").apply("sacrifice bridge 1").undo_reveals()

    solo = table(me)
    record = Record(dream.Game(1, solo.rules), position=solo).apply("play 7W")
    assert not record.undo_reveals()

    opening = Record(dream.Game(2), deck=tarot.DECK).apply("show M3")
    assert not opening.undo_reveals()
    assert opening.apply("show M16").undo_reveals()
