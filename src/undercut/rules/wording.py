"""A table's rules in words, from its real settings."""

from itertools import compress

from undercut.rules.settings import STANDARD, Rules, custom_settings

_NEXT_DEALER = {
    "alternate": "The deal alternates.",
    "winner": "The winner of a deal deals the next.",
    "loser": "The loser of a deal deals the next.",
}


def rules_title(rules: Rules) -> str:
    # The number of deals is the game's length, which is given beside its title.
    has_house_rules = custom_settings(rules).keys() - {"deals", "hollywood"}
    title = rules.preset.title() + (", Hollywood" if rules.hollywood else "")
    return title + (", with house rules" if has_house_rules else "")


def describe(rules: Rules) -> list[str]:
    can_knock, is_match = rules.knock_limit > 0, rules.goal is not None
    sentences = [
        _winning(rules),
        rules.hollywood
        and "Your first win counts in game 1, your second in games 1 and 2, and the rest in all"
        " three. A game that has been won takes no more points.",
        rules.opening_offer and "The first upcard is offered to each player before anyone draws.",
        _knocking(rules),
        rules.spade_doubles and "If the first upcard is a spade, the deal scores double.",
        f"Gin scores {_plus(rules.gin_bonus)}the rival's deadwood.",
        rules.big_gin
        and f"Big Gin, with all eleven cards melded, scores {_plus(rules.big_gin_bonus)}"
        "the rival's deadwood.",
        can_knock and f"An undercut scores {_plus(rules.undercut_bonus)}the difference.",
        is_match and _NEXT_DEALER[rules.next_dealer],
        rules.deals not in (None, 1) and _NEXT_DEALER["alternate"],
        *(_bonuses(rules) if is_match else ()),
    ]
    return [sentence for sentence in sentences if isinstance(sentence, str)]


def differences(rules: Rules) -> list[str]:
    """Only what a player of the standard game wouldn't expect."""
    usual = describe(STANDARD)
    return [sentence for sentence in describe(rules) if sentence not in usual]


def outline(rules: Rules) -> list[str]:
    """How to win and when to knock, with whatever else is unusual."""
    wanted = {_winning(rules), _knocking(rules), *differences(rules)}
    return [sentence for sentence in describe(rules) if sentence in wanted]


def _bonuses(rules: Rules) -> list[str]:
    won, each = rules.match_bonus, rules.deal_bonus
    sentences = (
        "The winner's points double if the loser won no deal.",
        f"Winning the match adds {won}.",
        f"At the end, each player adds {each} for each deal won.",
    )
    if rules.hollywood:
        sentences = (
            "A game's winner has its points doubled if the loser won no deal in it.",
            f"Winning a game adds {won}.",
            f"When a game ends, each player adds {each} for each deal won in it.",
        )
    return list(compress(sentences, (rules.shutout_doubles, won, each)))


def _winning(rules: Rules) -> str:
    if rules.hollywood:
        return f"Three games to {rules.goal} are scored at once, and the higher total wins."
    if rules.deals == 1:
        return "The game is one deal, even if nobody scores in it."
    if rules.deals:
        return f"The higher score after {rules.deals} deals wins."
    return f"First to {rules.goal} points wins." if rules.goal else "The first scored deal wins."


def _knocking(rules: Rules) -> str:
    if rules.knock_limit == 0:
        return "Only gin ends a deal: there is no knocking on deadwood."
    if not rules.upcard_sets_limit:
        return f"You may knock on {rules.knock_limit} deadwood or less."
    cap = f", up to {rules.knock_limit}" if rules.knock_limit < STANDARD.knock_limit else ""
    return f"The first upcard's value is the deal's knock limit{cap}. An ace means gin only."


def _plus(bonus: int) -> str:
    return f"{bonus} plus " if bonus else ""
