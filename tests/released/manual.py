"""Which facts of the interface a checkout's user docs show. Only those are promised."""

import re
from functools import cache

_FOR_CONTRIBUTORS = ("architecture.md", "performance.md")
_CODE = re.compile(r"(?ms)^```[^\n]*\n(.*?)^```|`([^`]+)`")


class Manual:
    """A name is shown where it stands as code: between backticks, or in an example's file."""

    def __init__(self, checkout):
        docs = checkout / "docs"
        pages = [checkout / "README.md", *(each for each in docs.rglob("*.md") if each.name not in _FOR_CONTRIBUTORS)]
        examples = sorted((checkout / "examples").rglob("*.py"))
        self._all = _code_in(*pages, checkout / "config.example.toml", *examples)
        self._for_authors = _code_in(
            docs / "writing-a-game.md", *(each for each in examples if each.parent.name != "examples")
        )
        self._for_operators = _code_in(*docs.glob("operating.md"), checkout / "config.example.toml")
        self._of_game = {each.stem: _code_in(each, docs / "commands.md") for each in (docs / "games").glob("*.md")}

    def shows(self, fact):
        match fact.removesuffix(" (optional)").removesuffix(" (to implement)").split():
            case ["python", path, *detail]:
                owner, *member = path.split(".")[2:]
                names = [*(each for each in member if each != "__init__"), *detail[2:]]
                is_named = (
                    _has(self._for_authors, owner) or f".{owner.lower()}(" in self._for_authors
                )  # as `play.dice(`
                return is_named and all(_uses(self._for_authors, each) for each in names)
            case ["game", game, "reads", *_]:
                return _has(self._of_game[game], fact.split('"')[1])
            case ["game", _, _, "has", _]:
                return True  # a move's class and fields are the format of records, as "Changing a released game" says
            case ["game", _, "is", "called", name]:
                return _has(self._all, name)
            case ["game", game, *_, name]:
                return _has(self._of_game[game], name.partition("=")[0])
            case ["setting", key]:
                spellings = (key, f"GM_{key.upper().replace('.', '__')}")
                in_its_section = _has(self._for_operators, key.rpartition(".")[2])
                return in_its_section or any(_has(self._all, each) for each in spellings)
            case ["route", route, *detail]:
                address = re.escape(re.sub(r"{\w+}", "\0", route)).replace("\0", r"[^/\s]+")
                is_shown = re.search(rf"{address}(?![\w/])", self._all) is not None
                return is_shown and all(_has(self._all, each) for key in detail[1:] for each in key.split("."))
            case ["gm-bot", command, *rest]:
                return _has(self._all, f"gm-bot {command}") and all(_has(self._all, x) for x in rest if x != "has")
            case ["metric", name]:
                return _has(self._all, name) or _has(self._all, f"{name}_total")
            case ["chat", word]:
                return _has(self._all, word)
        raise ValueError(f"No rule says where the docs would show this: {fact}")


def _code_in(*files):
    """Each piece on lines of its own."""
    texts = {file: file.read_text() for file in files if file.exists()}
    return "\n".join(
        "\n".join(map("".join, _CODE.findall(text))) if file.suffix == ".md" else text for file, text in texts.items()
    )


@cache
def _has(code, name):
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code) is not None


@cache
def _uses(code, name):
    """As a Python name, and not as a word of a string or a comment."""
    return re.search(rf"(?m)(?:^ *|\.|def |[(,] ?){name}(?=[=(),:.\[]| =|$)|\.{name}\b", code) is not None
