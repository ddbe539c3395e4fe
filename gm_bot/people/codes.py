"""The code by which a member proves who they are, from any connection. Only its hash is kept."""

import re
import secrets
import unicodedata
from typing import Any
from urllib.parse import unquote

from gm_bot.people.hashing import hashed
from gm_bot.people.member import Member

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_LENGTH = 10
_ANYWHERE = re.compile(rf"(?=([{_LETTERS}]{{{_LENGTH}}}))")
_WHOLE_WORD = re.compile(rf"(?<![a-z0-9])[{_LETTERS}]{{{_LENGTH}}}(?![a-z0-9])")


def new_code(member: Member) -> tuple[str, dict[str, Any]]:
    """The words that give a code, and the changes to save. The last code works on until this one has reached them."""
    code = _drawn()
    words = f'Keep this to yourself: from another connection, "rejoin {code}" proves that you are you.'
    if member.resembles:
        words += " Keep any earlier code too: only that opens your earlier games with secrets."
    return words, {"code_hashes": [*member.code_hashes[-7:], hashed(code)], "needs_code": True}


def code_shown_at_once() -> tuple[str, dict[str, Any]]:
    """For a browser, which is given it in the reply: the code, and the changes to save."""
    code = _drawn()
    return code, {"code_hashes": [hashed(code)], "needs_code": False}


def _drawn() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def hash_of_code_in(text: str) -> str:
    """Of the one code that a message offers as proof, so that a message is only one guess."""
    found = _WHOLE_WORD.search(text.lower())
    return hashed(found[0]) if found else ""


def squeezed(text: str) -> str:
    """Only the letters and digits, so that a secret is found however it has been spaced, cased or escaped."""
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", unquote(unquote(text))).lower())


def hashes_of_codes_shown(squeezed_text: str) -> set[str]:
    return set(map(hashed, _ANYWHERE.findall(squeezed_text)))
