"""The contracts for other languages: JSON Schema, the documents for clients, and pydantic."""

import dataclasses
import json
import random
from typing import Annotated, get_args

import pydantic
import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient
from hypothesis import given
from jsonschema import Draft202012Validator

import cardrites
from cardrites import IllegalAction, Record, dream, french, json_schema, starmaker, to_dict
from examples.harbour import Harbour
from examples.whist import Whist
from tests.support.helpers import fewer, played, records
from tests.support.playthroughs import values_of
from tests.support.processes import run_python


def validator(game):
    Draft202012Validator.check_schema(schema := json_schema(game))
    return Draft202012Validator(schema)


VALIDATORS = {g.name: validator(g) for g in (dream.Game(), starmaker.Game(), Whist(), Harbour())}


@pytest.mark.slow
@pytest.mark.no_cover
@fewer(3)
@given(records())
def test_the_schema_accepts_every_document_of_random_games(record):
    for value in values_of(record):
        VALIDATORS[record.game.name].validate(to_dict(record.game, value))


def damaged(node, rng):
    """Drop a field, add one, or give one a value of another kind, at any depth."""
    key = rng.choice(list(node))
    inner = node[key][0] if isinstance(node[key], list) and node[key] else node[key]
    if isinstance(inner, dict) and key != "values" and rng.random() < 0.7:
        return damaged(inner, rng)
    return rng.choice([lambda: node.update(stray=1), lambda: node.update({key: [[[0.5]]]})])()


@pytest.mark.parametrize("game", [dream.Game(3), starmaker.Game(), Whist(), Harbour()], ids=repr)
def test_the_schema_takes_each_kind_of_document_and_refuses_it_damaged(game):
    valid, rng = VALIDATORS[game.name].is_valid, random.Random(0)
    for value in values_of(played(game, 1), every=9):
        document = to_dict(game, value)
        assert valid(document)
        assert not valid({key: part for key, part in document.items() if key != "version"})
        damaged(document, rng)
        assert not valid(document)


def test_actions_refusals_scenes_readings_and_payments_are_documents():
    actions = (dream.Curse(1, "7W"), dream.Sacrifice(0), dream.Sacrifice("KS"))
    assert to_dict(dream.Game(), actions)["actions"] == [
        {"kind": "curse", "notation": "curse 1 7W", "target": 1, "card": "7W"},
        {"kind": "sacrifice", "notation": "sacrifice bridge 0", "target": 0},
        {"kind": "sacrifice", "notation": "sacrifice curse KS", "target": "KS"},
    ]
    assert dream.from_json(tuple[dream.Action, ...], dream.to_json(actions)) == actions
    refusal = dream.why_not(dream.new_game(seed=1), "reveal 0")
    assert json.loads(dream.to_json(refusal))["code"] == "wrong_phase"
    assert dream.from_json(IllegalAction, dream.to_json(refusal)).args == refusal.args
    for module in (dream, starmaker):
        for value in values_of(played(module.Game(), 1), every=20):
            if not isinstance(value, IllegalAction):
                assert module.from_json(type(value), module.to_json(value)) == value


class Update(pydantic.BaseModel):
    view: dream.View
    events: list[dream.Event]
    action: dream.Action | None
    card: french.Card


def test_our_values_are_pydantic_fields():
    record, events = Record(dream.Game(), 7).apply("show M3").step("show AC")
    update = Update(
        view=dream.view(record.state, 0), events=events, action=record.actions[0], card="10♥"
    )
    data = json.loads(update.model_dump_json())
    assert (data["card"], data["events"][1]) == ("10H", to_dict(record.game, events[1]))
    assert Update.model_validate_json(update.model_dump_json()) == update
    for mode in ("validation", "serialization"):
        check = Draft202012Validator(Update.model_json_schema(mode=mode))
        assert check.is_valid(data)
        assert not check.is_valid(data | {"view": data["events"][0]})
    with pytest.raises(pydantic.ValidationError, match="not a playing card"):
        Update.model_validate(data | {"card": "M3"})
    with pytest.raises(pydantic.ValidationError, match="turn: expected a whole number"):
        Update.model_validate(data | {"view": data["view"] | {"turn": "x"}})


def test_a_users_event_is_left_to_pydantic_and_we_never_import_it_first():
    @dataclasses.dataclass
    class Rolled(cardrites.Event):
        pips: int

    assert pydantic.TypeAdapter(Rolled).validate_python({"pips": "3"}) == Rolled(3)
    script = "import sys; from cardrites import *; json_schema(dream.Game()); print(*sys.modules)"
    assert "pydantic" not in run_python("-c", script, check=True).stdout.replace(".pydantic", "")


ONE_OF_EACH = {
    dream: ["show 7W", "play 7W", "reveal 0", "curse 1 7W", "ascend 7W", "discard 7W",
            "return bridge 0", "sacrifice curse KS", "exhume 7W"],
    starmaker: ["answer", "face", "spend crisis 2D 8H", "depart"],
}  # fmt: skip


@pytest.mark.parametrize("module", ONE_OF_EACH, ids=["dream", "starmaker"])
def test_the_schema_of_one_class_of_action_accepts_that_class_alone(module):
    actions = [module.parse_action(text) for text in ONE_OF_EACH[module]]
    assert {type(action) for action in actions} == set(get_args(module.Action))
    for action in actions:
        check = Draft202012Validator(pydantic.TypeAdapter(type(action)).json_schema())
        assert [a for a in actions if check.is_valid(to_dict(module.Game(), a))] == [action]


@pytest.mark.parametrize("module", ONE_OF_EACH, ids=["dream", "starmaker"])
def test_actions_are_the_keys_of_a_dict_by_their_notation(module):
    adapter = pydantic.TypeAdapter(
        dict[Annotated[module.Action, pydantic.PlainSerializer(str)], float]
    )
    policy = {module.parse_action(text): 0.5 for text in ONE_OF_EACH[module]}
    text = adapter.dump_json(policy)
    assert list(json.loads(text)) == [str(action) for action in policy]
    assert adapter.validate_json(text) == policy
    with pytest.raises(pydantic.ValidationError, match="'dance' is no action"):
        adapter.validate_json('{"dance": 1}')


def test_an_action_is_the_body_of_a_request():
    app, heard = FastAPI(), []

    @app.post("/move")
    def move(action: Annotated[dream.Action, Body()]):
        heard.append(action)

    client, curse = TestClient(app), dream.Curse(1, "7W")
    assert client.post("/move", json=to_dict(dream.Game(), curse)).status_code == 200
    assert heard == [curse]
    assert client.post("/move", json={"action": "dance"}).status_code == 422
