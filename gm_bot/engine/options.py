"""Reads `OPTION=VALUE` words into a game's options."""

from collections.abc import Mapping
from typing import Any, get_args, get_origin

from pydantic import ValidationError

from gm_bot.api import Options, Refusal, listed
from gm_bot.api._arguments import nearest, quoted
from gm_bot.engine.match import AnyRules

STANDARD = "standard"


def resolve_variant(rules: AnyRules, given: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """The variant that `variant=NAME` picks, and its options with the other given ones laid over them."""
    if "variant" in rules.options_type.model_fields:  # the game's own option of that name comes first
        return STANDARD, dict(given)
    typed = dict(given)
    name = typed.pop("variant", STANDARD).lower()
    if name != STANDARD and name not in rules.variants:
        names = listed(dict.fromkeys([STANDARD, *rules.variants]), "or")
        raise Refusal(f"{rules.title} has no variant {quoted(name)}. Choose {names}.")
    return name, {**(rules.variants[name].options if name in rules.variants else {}), **typed}


def options_for(rules: AnyRules, given: Mapping[str, str]) -> Options:
    """A new game's options."""
    return read_options(rules.options_type, resolve_variant(rules, given)[1])


def read_options(model: type[Options], given: Mapping[str, str]) -> Options:
    for name in given:
        if name not in model.model_fields:
            meant = nearest(name, model.model_fields)
            known = f"This game's options: {listed(model.model_fields) or 'none'}."
            raise Refusal(f"There is no option {quoted(name)}. " + (f'Did you mean "{meant}"?' if meant else known))
    values = {
        name: value.lower().split(",") if _takes_several(model.model_fields[name].annotation) else value.lower()
        for name, value in given.items()
    }
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        if not error["loc"] or error["loc"][0] not in given:
            raise Refusal(error["msg"].removeprefix("Value error, ")) from None
        name = str(error["loc"][0])
        field, typed = model.model_fields[name], quoted(f"{name}={given[name]}")
        raise Refusal(f"{typed} will not do. {name}={spell_value(field.default)}: {field.description}") from None


def describe_options(rules: AnyRules) -> list[str]:
    """Each with the value that it has in a standard game."""
    standard = resolve_variant(rules, {})[1]
    return [
        f"{name}={standard.get(name, spell_value(field.default))}: {field.description}"
        for name, field in rules.options_type.model_fields.items()
    ]


def spell_value(value: object) -> str:
    """An option's value as a player would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ",".join(map(spell_value, value)) or "..."
    return "..." if value is None else str(value)


def _takes_several(annotation: Any) -> bool:
    return get_origin(annotation) in (tuple, list) or any(map(_takes_several, get_args(annotation)))
