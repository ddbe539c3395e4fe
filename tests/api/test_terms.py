"""One table of terms gives `rules`, `info`, tips and `why`."""

from gm_bot.api import Term
from tests.api.race import GOAL, Race, State


class Taught(Race):
    terms = (
        Term(
            "goal",
            f"The goal is {GOAL} away.",
            topic="running",
            when=lambda view, prompt: True,
            advice="Hurry.",
            how="Send run.",
        ),
        Term(
            "place", "A place is how far you are.", also=("spot",), topic="running", now=lambda view: f"{view.places}"
        ),
        Term("sprint", "It ends soon.", when=lambda view, _: max(view.places) > 20, urgency=1, why=lambda _: "Dice."),
    )


def test_each_use_comes_from_the_one_definition():
    rules, early, late = Taught(), State(places=[1, 2]), State(places=[1, 25])
    assert rules.topics == {"running": "The goal is 30 away. Send run. A place is how far you are."}
    assert rules.glossary(early)["spot"] == rules.glossary(early)["place"] == "A place is how far you are. [1, 2]"
    assert rules.lessons(early, rules.waiting(early)[0]) == {"goal": "The goal is 30 away. Hurry."}
    assert list(rules.lessons(late, rules.waiting(late)[0])) == ["sprint", "goal"]
    assert rules.explanations(early) == {"sprint": "Dice."}
    assert Race.topics == {}
