"""A seat's view frame, built field by field from what that seat may know."""

from undercut.rules.cards import CardSet, cards_in, texts
from undercut.rules.deal import Result
from undercut.rules.match import Match
from undercut.rules.melds import Arrangement, best_arrangement, deadwood_after_discards
from undercut.rules.moves import TEXT_OF
from undercut.rules.showdown import Showdown
from undercut.rules.shuffle import commitment_to
from undercut.table.frames import Occupant, Outcome, Proof, SheetLine, Spread, View, Wait
from undercut.table.presence import awaited_seat
from undercut.table.state import Seat, Table


def view_frame(table: Table, seat: int, now: float, grace: float) -> View:
    match, deal = table.game.match, table.game.deal
    rules, phase, turn = match.rules, table.phase, table.turn
    seen = deal.view(seat, match.scores) if deal else None
    hand = seen.hand if seen else 0
    arrangement = best_arrangement(hand)
    if seen and turn == seat:
        legal = [TEXT_OF[move] for move in seen.legal]
    else:
        legal = ["next"] if phase == "showdown" and not table.seats[seat].ready else []
    after = deadwood_after_discards(hand) if phase == "discard" and turn == seat else {}
    awaited = awaited_seat(table)
    return View(
        step=table.step,
        seat=seat,
        dealer=seen.dealer if seen else match.dealer,
        turn=turn,
        phase=phase,
        hand=texts(cards_in(hand)),
        melds=[texts(meld) for meld in arrangement.melds],
        deadwood=arrangement.deadwood,
        deadwood_after={card.text: left for card, left in after.items()},
        upcard=seen.upcard.text if seen and seen.upcard else None,
        first_upcard=seen.first_upcard.text if seen else None,
        stock=seen.stock if seen else 0,
        rules=rules.preset,
        settings=rules,
        knock_limit=seen.knock_limit if seen else rules.knock_limit,
        multiplier=rules.multiplier_for(seen.first_upcard) if seen else 1,
        target=rules.goal,
        scores=list(match.scores),
        log=[action.text for action in seen.log] if seen else [],
        legal=legal,
        seats=[_occupant(each, now, grace) for each in table.seats],
        result=outcome_of(deal.result, deal.hands, deal.showdown) if deal and deal.result else None,
        winner=table.winner,
        deal=table.game.deal_number,
        sheet=sheet_of(match),
        resigned=table.resigned,
        clock=table.clock,
        waiting_for=None if awaited is None else Wait(awaited, round(now - table.waiting_since, 1)),
        remark=table.remark,
        rematch=table.rematch,
        proof=_proof(table),
    )


def outcome_of(result: Result, hands: tuple[CardSet, CardSet], shown: Showdown | None) -> Outcome:
    if shown:
        spreads = [shown.knocker, shown.defender][:: -1 if result.knocker else 1]
    else:
        spreads = [best_arrangement(hand) for hand in hands]
    return Outcome(
        *result,
        hands=[texts(cards_in(hand)) for hand in hands],
        spreads=[spread_of(arrangement) for arrangement in spreads],
        layoffs=[texts(cards) for cards in shown.layoffs] if shown else [],
        bonus=shown.bonus if shown else 0,
        multiplier=shown.multiplier if shown else 1,
    )


def spread_of(arrangement: Arrangement) -> Spread:
    melds, loose, deadwood = arrangement
    return Spread([texts(meld) for meld in melds], texts(loose), deadwood)


def sheet_of(match: Match) -> list[SheetLine]:
    lines = [SheetLine(result.kind, result.winner, result.points) for result in match.results]
    return lines + [SheetLine(*bonus) for bonus in match.bonuses] if match.bonuses else lines


def _occupant(seat: Seat, now: float, grace: float) -> Occupant:
    cover_in = None if seat.away_since is None else round(max(0, seat.away_since + grace - now), 1)
    is_bot = seat.level is not None
    connected = is_bot or bool(seat.nodes)
    return Occupant(seat.name, is_bot, connected, seat.cover is not None, seat.ready, cover_in)


def _proof(table: Table) -> Proof:
    record, upcoming = table.game.record, commitment_to(table.next_secret)
    if record is None:
        return Proof(upcoming)
    if table.turn is not None:
        return Proof(upcoming, commitment_to(record.secret))
    return Proof(upcoming, commitment_to(record.secret), record.secret, list(record.entropy))
