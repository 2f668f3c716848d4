from hypothesis import strategies as st

from undercut.rules.settings import NUMBER_SETTINGS, PRESETS, WORD_SETTINGS, make_rules

house_rules = st.fixed_dictionaries(
    {},
    optional={
        name: st.sampled_from(allowed)
        for name, allowed in (NUMBER_SETTINGS | WORD_SETTINGS).items()
    },
)
any_rules = st.builds(
    make_rules, st.sampled_from(list(PRESETS)), house_rules, st.sampled_from(["match", "deal"])
)
