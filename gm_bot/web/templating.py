"""The templates, with the filters that they use."""

from datetime import UTC, datetime
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from gm_bot.api import Cards, Picture, Sheet
from gm_bot.referee.records import shown_name, shown_seat
from gm_bot.referee.tournaments import wording
from gm_bot.referee.tournaments.scoring import spell_points
from gm_bot.web import markup


def iso_time(moment: float | None) -> str | None:
    return None if moment is None else datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")


_templates = Environment(
    loader=ChoiceLoader([PackageLoader("gm_bot.web"), PackageLoader("gm_bot.web.home")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "rich": markup.rich,
    "plain": markup.plain,
    "svg": markup.svg,
    "token": markup.token,
    "among": shown_name,
    "seated_among": shown_seat,
    "iso": iso_time,
    "kind": wording.kind_of,
    "stage": wording.stage_of,
    "terms": wording.terms_of,
    "timing": wording.timing_of,
    "points": spell_points,
}
_templates.tests |= {
    "picture": lambda panel: isinstance(panel, Picture),
    "sheet": lambda panel: isinstance(panel, Sheet),
    "cards": lambda panel: isinstance(panel, Cards),
}


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(**values)
