"""The demo's screen: lines scroll by above a prompt that they never disturb."""

import asyncio
import re
import shutil
import sys
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Iterable

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.patch_stdout import patch_stdout

from gm_bot.api._text import unstyled

_MARGIN = 9
_PIECES = re.compile(r"(\x02|\x0f|\x03\d\d| +)")
_COLOURS = {"12": "ansibrightblue", "04": "ansibrightred", "03": "ansigreen", "07": "ansiyellow", "06": "ansimagenta",
            "10": "ansicyan", "13": "ansibrightmagenta", "14": "ansibrightblack"}  # fmt: skip


def show(origin: str, text: str, style: str) -> None:
    if not sys.stdout.isatty():
        print(f"{origin:<{_MARGIN - 1}} {unstyled(text)}", flush=True)
        return
    room = max(20, shutil.get_terminal_size().columns - _MARGIN - 1)
    fragments, used, is_bold, colour = [(style, f"{origin:<{_MARGIN - 1}} ")], 0, False, ""
    for piece in filter(None, _PIECES.split(text)):
        if piece[0] in "\x02\x03\x0f":
            is_bold = not is_bold if piece == "\x02" else is_bold and piece != "\x0f"
            colour = colour if piece == "\x02" else _COLOURS.get(piece[1:], "")
            continue
        piece = re.sub(r"[\x00-\x1f\x7f-\x9f]", "", piece)
        if used + len(piece) > room and piece.strip():
            fragments.append(("", "\n" + " " * _MARGIN))
            used = 0
        if used + len(piece) <= room or piece.strip():
            fragments.append((f"{'bold' if is_bold else ''} {colour}", piece))
        used += len(piece)
    print_formatted_text(FormattedText(fragments))


async def typed_lines(words: Iterable[str], hint: str) -> AsyncGenerator[str, None]:
    """What the user types, until Ctrl-C or the end of input."""
    if not sys.stdin.isatty():
        async for line in _piped_lines():
            yield line
        return
    completer = WordCompleter(sorted(set(words)), ignore_case=True, sentence=True)
    session: PromptSession[str] = PromptSession(
        completer=completer, complete_while_typing=False, bottom_toolbar=hint, reserve_space_for_menu=0
    )
    with patch_stdout():
        while True:
            try:
                yield await session.prompt_async([("bold", f"{'you':<{_MARGIN - 2}}> ")])
            except (EOFError, KeyboardInterrupt):
                return


async def _piped_lines() -> AsyncIterator[str]:
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()

    def read() -> None:
        with open(sys.stdin.fileno(), errors="replace", closefd=False) as stream:  # its own lock, free at exit
            for line in stream:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, "")

    threading.Thread(target=read, daemon=True).start()
    while line := await lines.get():
        yield line
        await asyncio.sleep(0.3)  # as a person would, let the answer come before the next command
