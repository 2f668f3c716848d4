"""Choosing a game's settings on the home page, as a person would."""


def set_up(visitor, opponent, *, name=None, level=None, one_deal=False, target=None, aids=True):
    """Leaves the opponent's button unpressed."""
    page = visitor.page
    page.get_by_text("More options").click()
    if name:
        page.get_by_label("Your name").fill(name)
    if level:
        page.get_by_label("Bot level").select_option(level)
    if one_deal:
        page.get_by_label("One deal").check()
    if target:
        page.get_by_label("Target").fill(target)
    if not aids:
        page.get_by_label("Aids").select_option("false")
