"""Keeps what a failed soak leaves, since its own folder may be a temporary one."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def kept_on_failure(folder, chatters, parent=None):
    """The bot must have stopped by the end of the block. `chatters` may be filled within it."""
    try:
        yield
    except Exception as error:
        kept = Path(tempfile.mkdtemp(prefix="gm-soak-failed-", dir=parent))
        for file in (*folder.glob("*.log"), *folder.glob("data/*.sqlite3*")):
            shutil.copy(file, kept)
        for chatter in chatters:
            (kept / f"heard-by-{chatter.name}.txt").write_text(chatter.everything())
        error.add_note(f"The database, the log and what each player heard are kept in {kept}")
        raise
