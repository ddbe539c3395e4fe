"""The lines on which the reader was tuned, typed to the whole bot."""

from benchmarks.reading import judging


def test_no_order_is_taken_for_another_and_most_are_understood():
    verdicts = list(judging.orders("tuned-orders.txt", step=5))
    assert [each for each in verdicts if each.outcome == judging.WRONG_ACTION] == []
    assert sum(each.outcome in (judging.CARRIED_OUT, judging.OFFERED) for each in verdicts) > 0.9 * len(verdicts)


def test_talk_changes_nothing():
    assert [each for each in judging.talk("tuned-talk.txt", step=19) if each.outcome == judging.WRONG_ACTION] == []
