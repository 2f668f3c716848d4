import pytest

from undercut.site.players.names import clean_name, is_default_name

INVISIBLE = (
    "\u200b\u3164\u115f\uffa0\u2800\u200d\ufe0f\u034f\u180e\u2060\ufeff\U000e0041\U000e0080\u00a0"
)
FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"


def test_a_name_with_nothing_to_see_gets_a_numbered_one():
    for typed in ("", *INVISIBLE, INVISIBLE * 4):
        word, number = clean_name(typed).split()
        assert (word, len(number)) == ("Guest", 4), ascii(typed)


@pytest.mark.parametrize("pasted", ["\u202aSam\u202c", "\u2068Sam\u2069 ", "\u3164S\u202eam\u200b"])
def test_what_comes_along_with_a_pasted_name_is_dropped(pasted):
    assert clean_name(pasted) == "Sam"


@pytest.mark.parametrize("name", [FAMILY, SCOTLAND, PERSIAN, "\u2764\ufe0f", "Zoe\u0308", "李"])
def test_joiners_and_marks_are_kept(name):
    assert clean_name(name) == name


def test_a_blank_keeps_a_guests_number_and_replaces_any_other_name():
    assert clean_name("", "Guest 4821") == "Guest 4821"
    for current in ("Sam", "Guest"):
        given = clean_name("", current)
        assert given != current
        assert is_default_name(given)
    assert is_default_name("Guest")
    assert not is_default_name("Guest of honour")


@pytest.mark.parametrize(
    "typed",
    ["Expert bot", "dynamo", "Dynamo the bot", "Gizmo · Club bot", "\u0415xpert b0t", "Stand-in"],
)
def test_a_name_like_a_bots_is_marked_as_a_players(typed):
    assert clean_name(typed) == f"Player “{typed}”"
    assert clean_name(clean_name(typed)) == clean_name(typed)


@pytest.mark.parametrize("typed", ["Abbot", "Pippa", "Usain Bolt", "Botham", "Club captain"])
def test_other_names_are_left_alone(typed):
    assert clean_name(typed) == typed
