"""Fit a game's numbers again from seeded self-play, and write each set to its file with the recipe that made it."""

import argparse
import json

from gm_bot.api import Refusal, listed
from gm_bot.engine.registry import Registry
from tools.fit.fitting import refit


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.fit", description=__doc__)
    parser.add_argument("game")
    parser.add_argument("name", nargs="?", help="the name of one file, without .json (default: all)")
    parser.add_argument("--table", action="append", dest="tables", help='such as "cpu,easy variant=house"; repeat it')
    parser.add_argument("--games", type=int, help="in all, shared among the tables")
    parser.add_argument("--seed", type=int)
    given = parser.parse_args()
    try:
        rules = Registry.installed().get(given.game)
        every = {each.file.stem: each for each in rules.fitted}
        if not (chosen := [name for name in every if given.name in (None, name)]):
            raise Refusal(f"{rules.title} lists {listed(every) or 'nothing'} in `fitted`.")
        for name in chosen:
            document = refit(rules, every[name], tables=given.tables, games=given.games, seed=given.seed)
            print(every[name].file, json.dumps(document, indent=2))
    except Refusal as refusal:
        parser.error(str(refusal))


if __name__ == "__main__":
    main()
