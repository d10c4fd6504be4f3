from sapper.core.words import clock_face, listed, percent, plural, printable, quoted, whole_number


def test_a_percentage_is_certain_only_when_the_risk_is():
    shown = [percent(risk) for risk in (0, 0.001, 0.125, 0.999, 1)]
    assert shown == ["0%", "<1%", "12%", ">99%", "100%"]


def test_users_text_cannot_steer_a_terminal():
    assert printable("é\x1b[2J\n\u202e") == r"é\x1b[2J\n\u202e"
    assert quoted("x" * 41) == f"'{'x' * 40}...'"


def test_only_plain_digits_are_a_whole_number():
    numbers = [whole_number(text) for text in ("07", "", "-1", "1_0", "\u00b2", "9" * 5000)]
    assert numbers == [7, None, None, None, None, None]


def test_english():
    assert [plural(1, "mine"), plural(1000, "guess")] == ["1 mine", "1,000 guesses"]
    assert [listed("a"), listed("abc", "or")] == ["a", "a, b or c"]


def test_the_clock_face():
    assert [*map(clock_face, (0.9, 61, 3723))] == ["0:00", "1:01", "1:02:03"]
