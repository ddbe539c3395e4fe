"""A channel's default options, from the settings."""

from gm_bot.config import Games
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import options_for
from gm_bot.referee.seating import lobby


def with_defaults(games: Games, rules: AnyRules, typed: dict[str, str]) -> dict[str, str]:
    """Each default applies to the games that have such an option, unless the players give it themselves."""
    defaults = {"variant": games.variant} if games.variant in rules.variants else {}
    known = (*rules.options_type.model_fields, "hints")
    defaults |= {name: value for name, value in games.options.items() if name in known}
    return typed | {name: value for name, value in defaults.items() if name not in typed}


def unused_options(games: Games, played: list[AnyRules]) -> list[str]:
    """Those that none of the games has. Raises a `Refusal` if one of the games would refuse a value."""
    taken = set[str]()
    for rules in played:
        taken.update(options := with_defaults(games, rules, {}))
        options_for(rules, lobby.split_options(rules, options)[0])
    return [name for name in games.options if name not in taken or name == "variant"]
