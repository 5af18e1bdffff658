"""All that it takes to finish a game by hand."""

from collections.abc import Iterator

from conteur.errors import UserError
from conteur.game.match import Match
from conteur.game.options import Options
from conteur.phrases import Phrase, verbatim
from conteur.service.actions.finding import local, turn_title
from conteur.service.actions.request import Report
from conteur.service.narrate.wording import Wording, card_title, own_part
from conteur.service.table import Table
from conteur.service.undo import held
from conteur.service.undo.telling import tell_move
from conteur.service.views.forecast import winner_title
from conteur.story import markup

GAP = verbatim("")


def export(table: Table) -> Report:
    """Changes nothing. The report is the export, line by line."""
    if table.game.stage == "signups":
        raise UserError(Phrase("{game} is still taking sign-ups.", game=table.game.name))
    words, state = Wording(table), table.state
    parts = [_heading(table)]
    if isinstance(state, Match):
        parts += [_players(words, state), _votes(words, state), _orders(words, state), _cards(words, state)]
    parts += [_own_notes(words), _waiting(words), _house(state.options)]
    lines = [line for part in map(list, parts) if part for line in (GAP, *part)]
    return Report(lines[1:], [Phrase("The export shows every secret of {game}.", game=table.game.name)])


def _heading(table: Table) -> Iterator[Phrase]:
    game, overview = table.game, table.overview
    yield Phrase("{game} ({rules}), as of {now}", game=game.name, rules=game.rules, now=local(table, table.now))
    yield verbatim(game.topic_url)
    if overview.winner:
        yield Phrase("The game has ended. Winner: {winner}.", winner=winner_title(table, overview.winner))
    for timer in sorted(table.state.timers.values(), key=lambda timer: timer.due) if overview.turn else ():
        turn, due = turn_title(timer.turn), local(table, timer.due)
        if timer.tentative:
            yield Phrase("Then comes {turn}, until {due} at the earliest", turn=turn, due=due)
        else:
            yield Phrase("Open: {turn}, until {due}", turn=turn, due=due)


def _players(words: Wording, match: Match) -> Iterator[Phrase]:
    yield Phrase("The living:")
    for seat in match.alive:
        yield Phrase("• {player}: {what}", player=words.name(seat), what=words.role(match.players[seat].role))
    yield from (GAP, Phrase("The dead:")) if match.deaths else ()
    for death in match.deaths:
        cause = {
            "lynched": Phrase("by the vote"),
            "tie": Phrase("by the vote"),
            "scurvy": Phrase("by two cards"),
            "removed": Phrase("by the game master"),
            "grief": Phrase("of grief"),
        }.get(death.cause)
        what = [words.role(death.role), turn_title(death.turn), *([cause] if cause else [])]
        yield Phrase("• {player}: {what}", player=words.name(death.seat), what=what)


def _votes(words: Wording, match: Match) -> Iterator[Phrase]:
    if not match.is_day:
        return
    yield Phrase("Votes that stand:")
    for pile in match.ballot.piles(match.weights()):
        voters = [words.name(vote.by) for vote in pile.votes]
        yield Phrase("• {player}: {what}", player=f"{words.name(pile.target)} ({pile.points})", what=voters)
    voted = match.ballot.standing_votes()
    if missing := [words.name(seat) for seat in match.alive if seat not in voted and not match.why_no_vote(seat)]:
        yield Phrase("No vote from: {players}", players=missing)


def _orders(words: Wording, match: Match) -> Iterator[Phrase]:
    orders = [order for seat in match.alive if (order := match.standing_order(seat))]
    yield from [Phrase("Orders that stand for {turn}:", turn=turn_title(match.coming_night))] if orders else ()
    for order in orders:
        yield Phrase("• {player}: {what}", player=words.name(order.by), what=words.order(order))


def _cards(words: Wording, match: Match) -> Iterator[Phrase]:
    carded = [seat for seat in match.alive if match.cards_of(seat)]
    yield from [Phrase("Cards of the living:")] if carded else ()
    for seat in carded:
        reasons = [card_title(card.kind) for card in match.cards_of(seat)]
        yield Phrase("• {player}: {what}", player=words.name(seat), what=reasons)


def _own_notes(words: Wording) -> Iterator[Phrase]:
    notes = own_part(words.table, "notes")
    for note in notes(words.table.state, words.name) if notes else ():
        if isinstance(note, Phrase):
            yield note
        else:
            yield from map(verbatim, markup.write(words.draft(note), "plain").splitlines())


def _waiting(words: Wording) -> Iterator[Phrase]:
    moves = held.waiting_entries(words.table)
    yield from [Phrase("Kept since an undo, for when their turn opens again:")] if moves else ()
    for entry in moves:
        yield Phrase("• {player}: {what}", player=words.name(entry.command["by"]), what=tell_move(words, entry))


def _house(options: Options) -> Iterator[Phrase]:
    """As a new game or a take-over would be given them."""
    chosen = options.model_dump(mode="json", exclude_defaults=True)
    if chosen:
        yield Phrase("House options: {options}", options=[f"{name}={value}" for name, value in chosen.items()])
