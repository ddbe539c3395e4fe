"""The game in a few lines."""

from gm_bot.games.startups.rules.board import ROUNDS, SQUARES

SUMMARY = "buy start-ups, staff them and finish richest"
CREDIT = "Board, prices and fees from the GitHub repository davekennedy1/Technopoly."

AIM = (
    f'Finish richest. "roll" moves you round {SQUARES} squares; "buy" the start-ups that you stop on, and rivals who '
    "stop there pay you a fee.",
    'Own a whole field and you can "hire" staff there, which raises its fees steeply.',
    "Keep some cash: a player who cannot pay a fee is bankrupt, which ends the game. Otherwise it ends after the "
    f"last round, normally round {ROUNDS}.",
)

RESIGNING = "That ends the game for everyone, and the richest of the others wins."
