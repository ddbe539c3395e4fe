"""Work that would come out the same in hundreds of tests is done once."""

from functools import partial

from sqlalchemy import create_engine

from gm_bot.games.simcapitalism.players import advice
from gm_bot.store import database

_advised, _advice_by_view = advice._advised, {}


def share_compiled_sql():
    """Each opening of a database makes an engine, and SQLAlchemy compiles every statement afresh for each."""
    with create_engine("sqlite://").connect() as first:
        dialect = first.dialect  # it is part of the cache's keys
    with_cache = partial(create_engine, execution_options={"compiled_cache": {}})

    def engine_for(*arguments, **options):
        engine = with_cache(*arguments, **options)
        engine.dialect = dialect
        return engine

    database.create_engine = engine_for


def remember_advice(monkeypatch):
    """Each SimCapitalism prompt runs a small search. The contract's test of saving shows that it repeats."""

    def remembered(view):
        if (key := view.model_dump_json()) not in _advice_by_view:
            _advice_by_view[key] = _advised(view)
        return _advice_by_view[key]

    monkeypatch.setattr(advice, "_advised", remembered)
