"""The commands' messages and files, with `main` called in this process."""

import io
import json
from pathlib import Path

import pytest

import cardrites
from cardrites import Record, dream, starmaker, tarot
from cardrites.cli import main


def test_help_and_version(run):
    assert run("--version") == f"cardrites {cardrites.__version__}"
    assert run("") == run("--help")
    assert "--seats" in run("play --help")


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("play dreem", 2, "did you mean 'dream'?"),
        ("play dream --players 7", 1, "players must be from 1 to 6, not 7"),
        ("play starmaker --players 2", 1, "players must be 1, not 2"),
        ("play dream --players 3 --seats human", 1, "--players is 3, but 1 player"),
        ("play dream --seats Ada,Ben", 1, "a person with a name is human:Ada"),
        (f"play dream --seats human:{'a' * 101}", 1, "at most 100 characters"),
        ("play dream --rule chain", 1, "NAME=VALUE"),
        ("play dream --rule chian=yes", 1, "did you mean 'chain'?"),
        ("play dream --rule chain=maybe", 1, "yes or no"),
        ("play dream --save nowhere/a.txt", 1, f"{Path('nowhere/a.txt')}: No such file"),
        ("resume missing.txt", 1, "missing.txt: No such file"),
        ("resume cut.txt", 1, "cut.txt, line"),
        ("resume chess.txt", 1, "chess.txt, line 2: 'chess' is not a game"),
        ("resume nameless.txt", 1, "does not name its game"),
        ("resume dream.txt --seats human", 1, "the game has 3 seats"),
        ("replay dream.txt --seat 3", 1, "--seat must be from 0 to 2"),
        ("play starmaker --question Why", 1, "--question is for Dream"),
        ("journal journey.txt -o dream.txt", 1, "add --force"),
        ("journal journey.txt -o journey.txt --force", 1, "this command's own input"),
        ("simulate dream --bots hueristic", 1, "did you mean 'heuristic'?"),
        ("simulate dream --players 3 --bots random,random", 1, "--players is 3, but 2 players"),
        ("simulate dream --jobs 0", 1, "--jobs must be from 1"),
        ("simulate dream --csv dream.txt", 1, "add --force"),
        ("simulate dream --games 100000000 --csv nowhere/a.csv", 1, "nowhere"),
        ("print --paper a5", 2, "not a size of paper"),
        ("pack dream --check journey.txt", 1, "journey.txt, line 1: this is not valid TOML"),
    ],
)
def test_bad_input_is_named_and_changes_no_file(run, line, code, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert cause in run(line, code=code)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_rules_and_orders_reach_the_save(run):
    Path("orders.csv").write_text("".join(f"{card},reveal\n" for card in tarot.DECK))
    run("play DREAM --players 1 --rule call-caps=yes --rule target=30 --orders orders.csv")
    rules = dream.Rules(call_caps=True, target=30, orders=dict.fromkeys(tarot.DECK, "reveal"))
    assert Record.load("dream-1.txt", dream.Game).game == dream.Game(1, rules)


def test_a_replay_shows_only_what_its_viewer_saw(run):
    card = dream.new_game(3, seed=1).seats[1].hand[0].name

    def start(flags):
        return run(f"replay dream.txt {flags}").split("secretly")[0]

    assert [card in start(f) for f in ("", "--seat 0", "--seat 1", "--open")] == [0, 0, 1, 1]
    assert "question 1: On stilts." in run("replay journey.txt")


def test_a_journal_takes_its_format_from_its_name(run):
    assert "> On stilts." in run("journal journey.txt")
    run("journal journey.txt -o book.HTML")
    assert Path("book.HTML").read_text("utf-8").startswith("<!DOCTYPE html>")
    run("journal journey.txt -o book.HTML --format markdown --force")
    assert Path("book.HTML").read_text("utf-8").startswith("# Star Maker")


def test_the_sheets_are_written(run):
    run("print")
    run("print marking --paper Letter")
    assert Path("dream-deck.html").read_text("utf-8") == dream.deck_sheets("a4")
    assert Path("dream-marking.html").read_text("utf-8") == dream.marking_sheet("letter")


@pytest.mark.parametrize("game", ["starmaker", "dream"])
def test_a_template_is_a_good_pack(run, game):
    run(f"pack {game} -o mine.toml")
    assert "is a good pack" in run(f"pack {game} --check mine.toml")


def test_a_pack_is_used_and_remembered(run):
    Path("mine.toml").write_text('partial = true\nprologue = "Il pleut."')
    told = run("play starmaker --pack mine.toml")
    assert "Il pleut." in told
    assert "Il pleut." in run("resume starmaker-1.txt")


@pytest.mark.slow
@pytest.mark.parametrize("line", ["starmaker", "dream", "dream --seats human:Ada,human,random"])
def test_both_games_survive_a_player_who_types_everything(run, line):
    typed = "help\nrules\nundo\nundo\ny\nanswer 2\nundo\n" + "answer\nprose\n.\n1\n1\n.\n" * 150
    assert "Saved." not in run(f"play {line} --seed 8", typed)


def test_a_question_is_answered_once_a_visit(run):
    assert "not open: choose from answer 2, answer 3" in run("resume journey.txt", "answer 1\n")


def test_undo_says_whose_move_it_takes_back(run):
    told = run("play dream --seed 3 --seats human:Ada,human:Ben", "\n1\n\n\nundo\ny\n")
    assert "This takes back a move by Ada." in told
    assert Record.load("dream-1.txt", dream.Game).actions == ()


def test_bots_can_take_over_a_save(run):
    run("resume journey.txt --seats random")
    assert Record.load("journey.txt", starmaker.Game).state.outcome is not None


def test_a_hint_is_a_legal_move_and_changes_nothing(run):
    told = run("play dream --seed 3", "hint\n")
    assert "Hint: show AP" in told
    assert Record.load("dream-1.txt", dream.Game).actions == ()
    assert "%" in run("resume journey.txt", "HINT\n")


def test_the_json_of_one_game_is_valid_though_its_interval_is_endless(run):
    summary = json.loads(run("simulate starmaker --games 1 --json"))
    assert summary["length"]["high"] is None
    assert "1,002 games" in run("simulate dream --players 3 --bots random --rotate")


def screens(line, typed, capsys, monkeypatch):
    """Yield the last 24 lines before each prompt."""
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    main(line.split())
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 80
    return [
        "\n".join(lines[: at + 1][-24:]) for at, text in enumerate(lines) if text.startswith("> ")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4, 6])
def test_at_24_lines_ones_own_cards_and_the_question_are_in_sight(
    run, capsys, monkeypatch, players
):
    for seed in range(4):
        seats = ",".join(["human", *["random"] * (players - 1)])
        for screen in screens(
            f"play dream --seats {seats} --seed {seed}", "1\n" * 99, capsys, monkeypatch
        ):
            assert "\nVision Bridge" in screen.partition("You: score")[2]
            assert "Your hand" in screen


@pytest.mark.slow
def test_at_24_lines_the_hand_and_the_challenges_are_in_sight(run, capsys, monkeypatch):
    for screen in screens(
        "play starmaker --seed 42", ("answer\n.\n" * 5 + "1\n1\n.\n") * 12, capsys, monkeypatch
    ):
        if "Pay the" in screen.rpartition("Your hand")[2]:
            assert "(costs " in screen.rpartition("Your hand")[0]


def test_the_number_beside_a_card_is_its_move_and_look_shows_the_table(run):
    told = run("play dream --seed 3 --players 3", "1\nlook\nresign\ny\n")
    assert "play down curse 1 2 ascend" in told
    assert "Seat 1, Nyx: score" in told
    assert "Ground Floor" in told
    assert "You resigned." in told
    assert Record.load("dream-1.txt", dream.Game).state.seats[0].resigned
    assert json.loads(run("schema dream")) == cardrites.json_schema(dream.Game())
