from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_bot.api import Refusal
from gm_bot.language.times import exact_form, moments_meant

LONDON = ZoneInfo("Europe/London")
NOW = datetime(2030, 1, 1, 10, tzinfo=LONDON).timestamp()  # a Tuesday


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("20:00", "2030-01-01T20:00"),
        ("09:30", "2030-01-02T09:30"),
        ("8pm", "2030-01-01T20:00"),
        ("12am", "2030-01-02T00:00"),
        ("tonight at 8", "2030-01-01T20:00"),
        ("tomorrow noon", "2030-01-02T12:00"),
        ('"Friday 8 PM"', "2030-01-04T20:00"),
        ("fri-20:00", "2030-01-04T20:00"),
        ("tuesday 09:00", "2030-01-08T09:00"),
        ("8 Jan 8:30pm", "2030-01-08T20:30"),
        ("Tue, Jan 8th 2030 at 19:00 GMT", "2030-01-08T19:00"),
        ("25/12 18:00", "2030-12-25T18:00"),
        ("5/5 18:00", "2030-05-05T18:00"),
        ("2030-03-04T08:00", "2030-03-04T08:00"),
        ("2030-07-01 20:00:00", "2030-07-01T20:00"),
        ("2030-07-01T20:00Z", "2030-07-01T21:00"),
        ("2030-07-01T20:00:00.250000-04:00", "2030-07-02T01:00"),
        ("in 90 minutes", "2030-01-01T11:30"),
        ("+2h", "2030-01-01T12:00"),
        ("3/4 20:00", "2030-03-04T20:00 2030-04-03T20:00"),
        ("03/04/2030 20:00", "2030-03-04T20:00 2030-04-03T20:00"),
        ("friday 8", "2030-01-04T08:00 2030-01-04T20:00"),
        ("next friday 20:00", "2030-01-04T20:00 2030-01-11T20:00"),
        ("2030-03-31 01:30", "2030-03-31T00:30 2030-03-31T02:30"),
        ("2030-10-27 01:30", "2030-10-27T01:30+01:00 2030-10-27T01:30+00:00"),
    ],
)
def test_a_time_is_read_in_every_way_that_it_could_be_meant(text, meant):
    moments, doubt = moments_meant(text, LONDON, NOW)
    assert [exact_form(each, LONDON) for each in moments] == meant.split()
    assert bool(doubt) == (" " in meant)
    for form, moment in zip(meant.split(), moments, strict=True):
        assert moments_meant(form, LONDON, NOW) == ([moment], "")


@pytest.mark.parametrize(
    "text",
    ["", "soon", "friday", "8 jan", "3/4", "25:00", "13pm", "30 feb 20:00", "2029-12-31 20:00", "today 09:00",
     "friday 8 jan 20:00", "8pm EST", "8 jan 8pm EST", "march 20:00", "20:00 or 21:00", "99999999999 20:00"],
)  # fmt: skip
def test_what_is_not_one_future_time_is_refused(text):
    with pytest.raises(Refusal):
        moments_meant(text, LONDON, NOW)


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*"0139:/-+. tz", "20", "2030", "jan", "fri", "pm", "next", "utc", "٣", "²"])))
def test_any_text_gives_future_times_or_a_refusal(parts):
    try:
        moments, _ = moments_meant("".join(parts), LONDON, NOW)
    except Refusal:
        return
    assert moments and min(moments) > NOW
