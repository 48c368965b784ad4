"""TypeScript that is generated from the schema narrows on events."""

import json
import subprocess

import pytest

from cardrites import dream, starmaker, to_dict
from tests.browser.clicking import NODE_MODULES
from tests.support.helpers import played
from tests.support.processes import command

CLIENT = """
import type {{ EventDocument, ViewDocument }} from "./documents";

export const view: ViewDocument = {view};
export function tell(event: EventDocument): unknown {{
  switch (event.event) {{
{cases}
    default: {{ const unheard: never = event; return unheard; }}
  }}
}}
"""


@pytest.mark.parametrize("module", [dream, starmaker], ids=lambda module: module.Game.name)
def test_a_switch_on_events_compiles_exactly_when_it_is_exhaustive(module, tmp_path):
    def run(tool, *arguments):
        line = [NODE_MODULES / ".bin" / tool, *arguments]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)

    def compiled(cases):
        view = json.dumps(to_dict(game, game.view(played(game, 1).state, 0)))
        (tmp_path / "client.ts").write_text(CLIENT.format(view=view, cases="\n".join(cases)))
        return run("tsc", "--strict", "--noEmit", "client.ts")

    game = module.Game()
    command(f"schema {game.name} -o schema.json", folder=tmp_path)
    assert run("json2ts", "schema.json", "documents.ts").returncode == 0
    definitions = json.loads((tmp_path / "schema.json").read_text())["$defs"]
    events = [each["properties"] for name, each in definitions.items() if name.endswith("Event")]
    cases = [f'case "{e["event"]["const"]}": return event.{list(e)[-1]};' for e in events]
    assert len(cases) == len(module.Event.__args__)
    result = compiled(cases)
    assert result.returncode == 0, result.stdout
    assert "not assignable to type 'never'" in compiled(cases[1:]).stdout
