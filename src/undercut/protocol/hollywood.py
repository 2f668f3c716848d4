"""Hollywood's sheet, as the fields that a view gains."""

from undercut.protocol.frames import encode_frame
from undercut.protocol.views import HollywoodFacts, joined
from undercut.rules.hollywood import Hollywood


def hollywood_facts(sheet: Hollywood, target: int) -> HollywoodFacts:
    return HollywoodFacts(
        columns=[column.points for column in sheet.columns],
        column_deals=[column.deals for column in sheet.columns],
        reach=sheet.reach,
        column_winners=[column.winner(target) for column in sheet.columns],
        next_games=[sheet.games_for(seat, target) for seat in (0, 1)],
    )


def with_hollywood(view: bytes, sheet: Hollywood | None, target: int) -> bytes:
    return joined(view, encode_frame(hollywood_facts(sheet, target))) if sheet else view
