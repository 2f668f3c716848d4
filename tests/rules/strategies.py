from hypothesis import strategies as st

from undercut.rules.cards import DECK
from undercut.rules.settings import NUMBER_SETTINGS, PRESETS, SWITCHES, WORD_SETTINGS, make_rules

house_rules = st.fixed_dictionaries(
    {},
    optional={
        name: st.sampled_from(allowed)
        for name, allowed in (NUMBER_SETTINGS | WORD_SETTINGS).items()
    }
    | dict.fromkeys(SWITCHES, st.booleans()),
)


@st.composite
def _any_rules(draw):
    preset, chosen = draw(st.sampled_from(list(PRESETS))), draw(house_rules)
    if "deals" in chosen:
        chosen.pop("hollywood", None)
    is_long = "deals" in chosen or chosen.get("hollywood")
    length = "match" if is_long else draw(st.sampled_from(["match", "deal"]))
    return make_rules(preset, chosen, length)


any_rules = _any_rules()


@st.composite
def crowded_cards(draw, count):
    """Cards from a few neighbouring ranks, where runs and sets compete."""
    width = draw(st.integers((count + 3) // 4, 9))
    low = draw(st.integers(0, 13 - width))
    return draw(st.permutations([c for c in DECK if low <= c.rank < low + width]))[:count]
