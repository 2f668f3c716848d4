"""Writes a game's record."""

import json
from collections.abc import Iterator

from undercut.records import layout
from undercut.records.game import GameRecord, ReplayedDeal
from undercut.rules.match import start_match
from undercut.rules.settings import write_rules
from undercut.rules.shuffle import commitment_to


def write_record(game: GameRecord) -> str:
    tags = {
        "Format": layout.format_for(game.rules),
        "Date": game.date,
        "Seat0": game.names[0],
        "Seat1": game.names[1],
        "Bot0": game.levels[0],
        "Bot1": game.levels[1],
        "Rules": write_rules(game.rules),
        "Length": game.rules.length,
        "Ending": "forfeit" if game.is_forfeit else "",
    }
    lines = [
        f"[{tag} {json.dumps(text, ensure_ascii=False)}]" for tag, text in tags.items() if text
    ]
    match = start_match(game.rules, 0)
    for deal in game.replayed():
        lines += ["", *_deal_lines(deal)]
        match = deal.after
    lines += [""] if game.resigned is None else ["", f"{game.resigned} resign"]
    return "\n".join([*lines, layout.closing_line(game.winner(match), match.is_tied), ""])


def _deal_lines(deal: ReplayedDeal) -> Iterator[str]:
    record, end = deal.record, deal.positions[-1]
    yield f"deal {deal.number}"
    yield f"dealer {record.dealer}"
    yield f"commit {commitment_to(record.secret)}"
    yield f"secret {record.secret}"
    for seat, entropy in enumerate(record.entropy):
        yield f"random {seat} {entropy or layout.NO_ENTROPY}"
    for label, part in layout.DECK_LINES:
        yield " ".join([label, *record.deck.split()[part]])
    for action, entry in zip(end.log, record.entries(), strict=True):
        yield f"{action.text} ({entry.mark})" if entry.mark else action.text
    checks = [layout.check_of(position, entry) for position, entry in enumerate(record.moves)]
    for start in range(0, len(checks), layout.CHECKS_A_LINE):
        yield "check " + "".join(checks[start : start + layout.CHECKS_A_LINE])
    if end.result:
        yield layout.result_line(end.result)
        yield from layout.score_lines(deal.after)
