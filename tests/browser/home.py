"""Choosing a game's settings on the home page, as a person would."""


def unfold(visitor, *summaries):
    for summary in summaries:
        visitor.page.locator("details:not([open]) > summary", has_text=summary).click()


def set_up(visitor, opponent, *, name=None, level=None, one_deal=False, target=None, aids=True):
    """Leaves the opponent's button unpressed."""
    page = visitor.page
    if name:
        unfold(visitor, "Name and clock")
        page.get_by_label("Your name").fill(name)
    if level:
        page.get_by_role("group", name="Bot level").get_by_text(f"{level} bot").click()
    if one_deal or target or not aids:
        unfold(visitor, "Rules for a bot or friend", "More options")
    if one_deal:
        page.get_by_label("One deal").check()
    if target:
        page.get_by_label("Target").fill(target)
    if not aids:
        page.get_by_label("Aids").select_option("false")
