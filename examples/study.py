"""Regenerate the tables and plots of docs/study.md. It needs the `lab` and `openspiel` extras.

It takes about two hours of one core. After a kill, run the same command again, and it goes on.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from study_parts import cards, dreams, journeys, recipes, reviews, solving
from study_parts.running import Study

from cardrites import CardritesError

ROOT = Path(__file__).parent.parent
SECTIONS = {
    section.__name__: section
    for section in (
        journeys.journeys,
        journeys.winnable,
        journeys.refusals,
        journeys.journey_variants,
        dreams.dreamers,
        dreams.tables,
        dreams.table_variants,
        cards.cards,
        cards.forced_cards,
        recipes.duels,
        recipes.solo,
        solving.small_dream,
        reviews.chances,
        reviews.blunders,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=SECTIONS,
        default=SECTIONS,
        metavar="SECTION",
        help=f"some of: {', '.join(SECTIONS)}",
    )
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="the folder of study.md")
    parser.add_argument(
        "--checkpoints",
        type=Path,
        default=ROOT / ".study_cache",
        help="the folder that keeps the games",
    )
    parser.add_argument("--scale", type=float, default=1, help="a fraction of the games to play")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    options = parser.parse_args()
    if not (options.docs / "study.md").is_file():
        parser.error(f"there is no study.md in {options.docs}")
    if options.jobs is not None and options.jobs < 1:
        parser.error("--jobs must be at least 1")
    if not 0 < options.scale <= 100:
        parser.error("--scale must be above 0, and at most 100")
    (options.docs / "images").mkdir(exist_ok=True)
    with ProcessPoolExecutor(options.jobs) as executor:
        study = Study(options.docs, options.checkpoints, options.scale, executor)
        for name in options.only:
            print(name, flush=True)
            try:
                SECTIONS[name](study)
            except CardritesError as error:
                parser.exit(1, f"{error}\nTo start afresh, delete {options.checkpoints}.\n")
