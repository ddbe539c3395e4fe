"""Imported by the process from which tests fork their bots, so that none of those compiles what all of them need."""

import gc
import tempfile
from pathlib import Path

from gm_bot.web import templating
from tests.support.shortcuts import share_compiled_sql
from tests.support.world import World

share_compiled_sql()
with tempfile.TemporaryDirectory() as folder:
    world = World(Path(folder), clock=None)
    world.enter("ann", "bob")[0].send("start bob; done; resign confirm")
    world.crash()
for name in templating._templates.list_templates():
    templating._templates.get_template(name)
gc.freeze()  # or each bot's first collection would copy all the memory that it shares
