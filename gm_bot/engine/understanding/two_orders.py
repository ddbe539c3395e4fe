"""Reads two orders that no ";" separates."""

from dataclasses import replace

from gm_bot.engine.understanding.guesses import (
    loosely,
    mended,
    roughly,
)
from gm_bot.engine.understanding.one_order import OrderReader, Reading, typed
from gm_bot.engine.understanding.vocabulary import (
    ASSENT,
    DISSENT,
    FINISHED,
    JOINTS,
    NEGATIONS,
    NOISE,
    Token,
)


def two_orders(reader: OrderReader, tokens: list[Token]) -> Reading | None:
    """Cut at a comma or an "and", or else before a verb or an amount."""
    joints = [at for at, token in enumerate(tokens) if token.follows_comma or token.word in JOINTS]
    verbs = sorted({len(before) for _, before, _ in reader.verbs_in(tokens)}, reverse=True)
    verbs = [at - _opens_with_a_denial(reader, tokens, at) for at in verbs]
    amounts = [at for at, token in enumerate(tokens[:-1]) if at > 1 and (token.sense.isdecimal() or token.word == "no")]
    for at in [at for at in dict.fromkeys([*joints, *verbs, *amounts]) if at][:4]:
        if reading := _one_after_another(reader, tokens[:at], tokens[at:], is_joined=at in joints):
            return reading
    return None


def _opens_with_a_denial(reader: OrderReader, tokens: list[Token], verb_at: int) -> bool:
    """The "no" of "buy 1 no bid" goes with the verb after it. The "none" of "bid none buy 1" ends the order before."""
    if verb_at < 2 or tokens[verb_at - 1].sense not in NEGATIONS:
        return False
    return not any(not after for _, _, after in reader.verbs_in(tokens[: verb_at - 1]))


def _one_after_another(reader: OrderReader, opening: list[Token], rest: list[Token], is_joined: bool) -> Reading | None:
    first = roughly(reader, opening) if is_joined else reader.single(opening) or mended(reader, opening)
    if first is None or reader.trials.is_query(first.command):
        return None
    if first.command in FINISHED and not first.is_certain:
        return None  # nothing can follow the end of a turn, so that was no such thing
    second = roughly(reader, rest) if is_joined else reader.single(rest)
    if second and reader.trials.parsed(second.command) == reader.trials.parsed(first.command):
        return Reading(first.command, first.is_certain and second.is_certain)  # "sure, I'll take it"
    if second and second.command.startswith(f"{first.command} "):
        return replace(second, is_certain=False)  # it is one order in two parts
    plain = [token.word for token in rest if token.word not in NOISE]
    is_afterthought = not is_joined and (
        (second and reader.trials.is_query(second.command))
        or (len(plain) == 1 and plain[0] in FINISHED - {"done", "pass"})
    )  # "bob is winning", "buy 2 next round"
    if is_afterthought or typed(opening).lower() in ASSENT | DISSENT:
        return None
    if not (is_joined or any(reader.verbs_in(opening))):  # the one verb may govern it all: "all robots mine coal"
        whole = loosely(reader, opening + rest)
        if second and whole and whole.command.split()[0] in (second.command.split()[0], rest[0].word):
            return whole
        first = replace(first, is_certain=False)
    is_other_kind = second is not None and second.command.split()[0] != first.command.split()[0]
    if first.is_certain and (_is_an_order(reader, rest) or (second and second.is_certain and is_other_kind)):
        return Reading(f"{first.command}; {typed(rest)}", True)
    return Reading(f"{first.command}; {second.command}", False) if second else None


def _is_an_order(reader: OrderReader, tokens: list[Token]) -> bool:
    """It may become legal only after the order before it, so the rules are not asked."""
    if any(reader.by_declaration(tokens)) or any(named and not each.unmatched for each, named in reader.fits(tokens)):
        return True
    return any(before and any(reader.by_declaration(before)) for _, before, _ in reader.verbs_in(tokens))
