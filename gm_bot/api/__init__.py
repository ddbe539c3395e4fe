"""All that a game may import. These names stay compatible from release to release; the modules behind them do not."""

from gm_bot.api._arguments import Argument, Choice, Doubt, Keyword, Number, Phrase, Player, nearest
from gm_bot.api._bargains import Bargain
from gm_bot.api._choices import Blank, LegalMove, suggested
from gm_bot.api._combinators import After, Either, Group, Listed, Many, Record
from gm_bot.api._commands import Move, Query
from gm_bot.api._deck import Deck, PlayingCard
from gm_bot.api._dice import Dice
from gm_bot.api._drawing import Card, Cards, Panel, Picture, Shape, Sheet, label, marker, shape
from gm_bot.api._fitted import Odds
from gm_bot.api._grid import Grid, Square
from gm_bot.api._hands import Hands
from gm_bot.api._models import QuickModel, copied
from gm_bot.api._offers import Offer, Offers
from gm_bot.api._play import Play
from gm_bot.api._refusal import Refusal
from gm_bot.api._rules import Options, Prompt, Result, Rules, Search, Timer, Twin, Variant
from gm_bot.api._secrets import Secret, imagined, seen_by
from gm_bot.api._terms import Term
from gm_bot.api._text import bold, call, colour, counted, listed, packed, who
from gm_bot.api._words import Words

__all__ = [
    "After",
    "Argument",
    "Bargain",
    "Blank",
    "Card",
    "Cards",
    "Choice",
    "Deck",
    "Dice",
    "Doubt",
    "Either",
    "Grid",
    "Group",
    "Hands",
    "Keyword",
    "LegalMove",
    "Listed",
    "Many",
    "Move",
    "Number",
    "Odds",
    "Offer",
    "Offers",
    "Options",
    "Panel",
    "Phrase",
    "Picture",
    "Play",
    "Player",
    "PlayingCard",
    "Prompt",
    "Query",
    "QuickModel",
    "Record",
    "Refusal",
    "Result",
    "Rules",
    "Search",
    "Secret",
    "Shape",
    "Sheet",
    "Square",
    "Term",
    "Timer",
    "Twin",
    "Variant",
    "Words",
    "bold",
    "call",
    "colour",
    "copied",
    "counted",
    "imagined",
    "label",
    "listed",
    "marker",
    "nearest",
    "packed",
    "seen_by",
    "shape",
    "suggested",
    "who",
]
