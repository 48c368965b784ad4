import html
import re
from collections import Counter

import pytest
from hypothesis import given

from cardrites import InvalidArgument, french, starmaker
from tests.support.helpers import played, records, starmaker_games


def scene(**position):
    return starmaker.scene(starmaker.view(starmaker.position(seed=1, **position)))


@pytest.mark.parametrize("table", starmaker.TABLES)
def test_a_table_gives_52_different_sentences(table):
    prompts = {starmaker.look_up(table, card).text for card in french.DECK}
    assert len(prompts) == 52
    assert all(re.fullmatch(r"[A-Z][^{}\n]+[.?]", prompt) for prompt in prompts)


def test_a_card_from_a_real_deck_is_looked_up():
    prompt = starmaker.look_up("Planet", "five of clubs")
    assert (prompt.card, prompt.table, len(prompt.words)) == (french.card("5C"), "planet", 2)
    with pytest.raises(InvalidArgument, match="did you mean 'planet'"):
        starmaker.look_up("plannet", "5C")
    with pytest.raises(InvalidArgument, match="joker"):
        starmaker.look_up("planet", french.JOKERS[0])


@pytest.mark.parametrize(
    ("companions", "tables"),
    list(
        enumerate(
            [
                "planet body mind",
                "planet habitat relationship",
                "planet symbiosis symbiosis",
                "planet relationship collective",
                "planet plant relationship",
                "place form humanity",
            ]
        )
    ),
)
def test_each_section_reads_the_world_on_its_own_tables(companions, tables):
    here = scene(visit=companions, companions_won=companions, world="AC 2C 3C 4C 5C")
    assert [prompt.table for prompt in here.prompts] == [*tables.split(), "crisis", "trigger"]
    assert [prompt.card.rank for prompt in here.prompts] == [1, 2, 3, 4, 5]
    assert len(here.questions) == 5
    assert len(here.passages) == (2 if companions == 3 else 1), "the interlude comes once"
    assert bool(here.prologue) == (companions == 0)
    assert all(prompt.lead and str(prompt) in str(here) for prompt in here.prompts)


def test_ten_visits_to_one_section_repeat_no_passage():
    scenes = [scene(visit=visit) for visit in range(10)]
    assert len({each.passages for each in scenes}) == 10
    assert not any(prompt.lead for each in scenes[1:] for prompt in each.prompts)


def test_the_fate_follows_the_crisis():
    state = starmaker.position(hand="8H", crisis="4C", companion="KS", seed=1)
    falls, rises = (
        starmaker.scene(starmaker.view(s)) for s in (state, starmaker.spend(state, "crisis", "8H"))
    )
    assert rises.fate.startswith("They come through")
    assert falls.fate not in ("", rises.fate)
    assert falls.parting == rises.parting
    assert scene().fate == ""


def test_the_three_endings_differ_and_all_come_home():
    final = starmaker.position(visit=10, crises_won=6, companions_won=6, hand="8H", final="4C")
    last = starmaker.position(visit=9, crisis="KS")
    ends = [starmaker.spend(final, "final", "8H"), starmaker.depart(final), starmaker.depart(last)]
    passages = [starmaker.scene(starmaker.view(state)).passages for state in ends]
    assert len({ending for ending, _ in passages}) == 3
    assert len({home for _, home in passages}) == 1


@given(records(starmaker_games))
def test_every_point_of_a_journey_has_a_scene(record):
    for state in record.replay():
        here = starmaker.scene(starmaker.view(state))
        assert tuple(prompt.card for prompt in here.prompts) == state.world
        assert len(here.questions) == (0 if state.outcome else 5)
        assert str(here).isascii()


def runs_of_eight(texts):
    words = [re.findall(r"[\w']+", text.casefold()) for text in texts]
    return Counter(tuple(each[at : at + 8]) for each in words for at in range(len(each) - 7))


def test_no_journey_has_a_refrain():
    every = [
        starmaker.look_up(table, card).text for table in starmaker.TABLES for card in french.DECK
    ]
    assert max(runs_of_eight(every).values()) == 1
    for seed in range(9):
        chapters = starmaker.journal(played(starmaker.Game(), seed)).chapters
        prompts = [str(prompt) for chapter in chapters for prompt in chapter.scene.prompts]
        assert (len(prompts), max(runs_of_eight(prompts).values())) == (50, 1)


@pytest.mark.parametrize("companions", range(6))
def test_each_card_has_a_label_of_its_own_and_two_bare_words(companions):
    prompts = scene(visit=companions, companions_won=companions).prompts
    assert len({prompt.label for prompt in prompts}) == 5
    for prompt in prompts:
        others = [starmaker.look_up(prompt.table, card) for card in french.DECK]
        assert {o.words[0] for o in others if o.card.rank == prompt.card.rank} == {prompt.words[0]}
        assert {o.words[1] for o in others if o.card.suit == prompt.card.suit} == {prompt.words[1]}
        assert len({other.words for other in others}) == 52


def test_the_play_sheets_have_every_prompt_and_question():
    sheets = html.unescape(starmaker.play_sheets("letter", starmaker.Rules(visits=4)))
    assert all(
        starmaker.look_up(t, card).text in sheets for t in starmaker.TABLES for card in french.DECK
    )
    assert all(
        asked in sheets for n in range(6) for asked in scene(visit=n, companions_won=n).questions
    )
    assert "You visit four worlds" in sheets
