import json

import pytest

from cardrites import FormatError, InvalidArgument, dream, starmaker
from tests.support.helpers import edited, played, short_id

STATE = dream.new_game(2, seed=7)
TEXT = dream.to_json(STATE)


def test_a_document_says_what_it_is_and_stores_the_seed_as_text():
    data = json.loads(TEXT)
    assert list(data.items())[:4] == [
        *(("format", 1), ("game", "dream"), ("version", 1), ("type", "state"))
    ]
    assert data["seed"] == "7"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(json.loads(TEXT), indent=2, sort_keys=True).replace("\n", "\r\n"),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        edited(TEXT, {"turn": 0.0, "format": 1.0, "phase": "Opening"}),
        edited(TEXT, {"seats.0.hand": json.loads(TEXT)["seats"][0]["hand"][::-1]}),
    ],
    ids=range(5),
)
def test_json_as_other_programs_write_it_is_the_same_state(text):
    assert dream.from_json(dream.State, text) == STATE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT[:200], "line 1: this is not valid JSON"),
        ('{\n"format": 1,\ngame}', "line 3: this is not valid JSON"),
        ("", "not valid JSON"),
        ("[1]", "no field 'format'"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 1_000_001, "at most 1,000,000 bytes"),
        ('{"format": 1, "format": 1}', "'format' is given twice"),
        ('{"format": ' + "9" * 5000 + "}", "is too long"),
        ('{"format": NaN}', "NaN is not a number"),
        ('{"format": 1e999}', "format: expected a whole number"),
        (edited(TEXT, {"format": 2}), "format 2, newer than"),
        (edited(TEXT, {"format": True}), "format: expected a whole number"),
        (edited(TEXT, {"version": 2}), "rules version 2, newer than"),
        (
            starmaker.to_json(starmaker.new_game(seed=1)),
            "game: expected 'dream', found 'starmaker'",
        ),
        (dream.to_json(dream.view(STATE, 0)), "type: expected 'state', found 'view'"),
        (edited(TEXT, {"seats.1.hand.2": "7X"}), "seats[1].hand[2]: expected a card's notation"),
        (edited(TEXT, {"seats.1.size": "3"}), "seats[1].size: expected a whole number"),
        (edited(TEXT, {"seats.1.size": True}), "seats[1].size: expected a whole number"),
        (edited(TEXT, {"seats.1.hand": None}), "seats[1].hand: expected a list, found null"),
        (edited(TEXT, {"seats.1.hand": ["M0"] * 201}), "at most 200 items"),
        (edited(TEXT, {"seats.1": []}), "seats[1]: expected an object, found a list"),
        (edited(TEXT, {"phase": "opning"}), "did you mean 'opening'?"),
        (edited(TEXT, {"trun": 0}), "there is no field 'trun': did you mean 'turn'?"),
        (TEXT.replace('"turn":0,', ""), "the field 'turn' is missing"),
        (edited(TEXT, {"rules.target": -4}), "target must be from 0 to 999"),
        (
            edited(TEXT, {"outcome": {"ending": "x", "winners": [], "payoffs": ["1"]}}),
            "outcome.payoffs[0]: expected a number",
        ),
    ],
    ids=short_id,
)
def test_a_bad_document_is_refused_by_name(text, message):
    with pytest.raises(FormatError) as caught:
        dream.from_json(dream.State, text)
    assert message in str(caught.value)


def test_an_action_is_read_as_its_union_or_as_its_own_class():
    text = dream.to_json(dream.Play("7W", down=True))
    assert json.loads(text)["action"] == "play 7W down"
    assert dream.from_json(dream.Play, text) == dream.from_json(dream.Action, text)
    with pytest.raises(FormatError, match=r"another kind of action: dream\.Play"):
        dream.from_json(dream.Show, text)
    with pytest.raises(FormatError, match="'7X' is not a tarot card"):
        dream.from_json(dream.Action, text.replace("7W", "7X"))


def test_an_unknown_event_and_a_broken_generator_are_named():
    with pytest.raises(FormatError, match="did you mean 'turn_began'"):
        dream.from_json(dream.Event, dream.to_json(dream.TurnBegan(0)).replace("began", "begun"))
    text = edited(starmaker.to_json(starmaker.new_game(seed=1)), {"rng": "abcd"})
    with pytest.raises(FormatError, match="64 hexadecimal digits"):
        starmaker.from_json(starmaker.State, text)


def test_what_is_not_of_this_game_is_refused():
    with pytest.raises(InvalidArgument, match=r"dream\.State is not starmaker's State"):
        starmaker.to_json(STATE)
    with pytest.raises(InvalidArgument, match="is not dream's State"):
        dream.from_json(TEXT, dream.State)


@pytest.mark.parametrize("field", ["format", "type", "seats"])
@pytest.mark.parametrize("depth", [30, 900, 1400, 9000])
def test_nesting_of_any_depth_is_refused_briefly(field, depth):
    text = edited(TEXT, {field: "NEST"}).replace('"NEST"', "[" * depth + "]" * depth)
    with pytest.raises(FormatError, match=r"^.{10,100}$"):
        dream.from_json(dream.State, text)


@pytest.mark.parametrize("field", ["game", "type", "version", "event"])
def test_a_missing_part_of_the_envelope_is_named(field):
    data = json.loads(dream.to_json(dream.Drew(0, None)))
    del data[field]
    with pytest.raises(FormatError, match=field):
        dream.from_json(dream.Event, json.dumps(data))


@pytest.mark.parametrize(
    ("kind", "changes", "cause"),
    [
        (starmaker.Arrived, {"visit": -40}, "no game has the visit -40"),
        (starmaker.Arrived, {"visit": 10}, "no game has the visit 10"),
        (starmaker.Arrived, {"world": ["AS"]}, "world: no game has a list of 1"),
        (starmaker.Won, {"payment.values": []}, "values: no game has a list of 0"),
        (starmaker.Ended, {"outcome.ending": "vision"}, "no journey ends in"),
        (dream.Shown, {"cards": []}, "cards: no game has a list of 0"),
    ],
)
def test_an_event_that_no_game_can_have_is_refused(kind, changes, cause):
    module = dream if kind is dream.Shown else starmaker
    record = played(module.Game(), 1)
    steps = map(module.step, record.replay(), record.actions)
    event = next(event for _, events in steps for event in events if type(event) is kind)
    with pytest.raises(FormatError, match=cause):
        module.from_json(kind, edited(module.to_json(event), changes))
