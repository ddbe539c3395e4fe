"""What the forms for a new game offer, from each game's own declarations."""

from dataclasses import dataclass
from typing import Literal, get_args, get_origin

from gm_bot.config import Games
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import STANDARD, resolve_variant, spell_value
from gm_bot.engine.registry import seat_range
from gm_bot.web.site import Site

_USUAL_SEATS = 3  # against computers


@dataclass(frozen=True)
class Option:
    name: str
    words: str
    choices: tuple[str, ...]  # none if it is typed
    is_number: bool
    values: dict[str, str]  # by variant


@dataclass(frozen=True)
class GameForm:
    rules: AnyRules
    players: str
    bots: int
    variants: dict[str, str]  # with what each is
    variant: str
    options: list[Option]


def game_forms(site: Site, channels: tuple[str, ...]) -> list[GameForm]:
    """For the games that are played in any of those channels."""
    settings = [site.settings.games_in(name) for name in channels]
    return [
        _form(rules, played[0])
        for rules in site.registry
        if (played := [each for each in settings if not each.games or rules in map(site.registry.find, each.games)])
    ]


def _form(rules: AnyRules, settings: Games) -> GameForm:
    fields = rules.options_type.model_fields
    summaries = {name: variant.summary.rstrip(".") for name, variant in rules.variants.items()}
    variants = {} if "variant" in fields else {STANDARD: "the usual game"} | summaries
    presets = {name: resolve_variant(rules, {"variant": name})[1] for name in variants} or {STANDARD: {}}
    presets = {name: preset | settings.options for name, preset in presets.items()}
    options = []
    for name, field in fields.items():
        kind, default = field.annotation, "" if field.default in (None, ()) else spell_value(field.default)
        choices = ("no", "yes") if kind is bool else tuple(map(str, get_args(kind))) * (get_origin(kind) is Literal)
        values = {variant: preset.get(name, default) for variant, preset in presets.items()}
        options.append(Option(name, field.description or "", choices, kind in (int, int | None), values))
    return GameForm(
        rules=rules,
        players=seat_range(rules, " to "),
        bots=max(rules.min_players, min(rules.max_players, _USUAL_SEATS)) - 1,
        variants=variants,
        variant=settings.variant if settings.variant in variants else STANDARD,
        options=options,
    )
