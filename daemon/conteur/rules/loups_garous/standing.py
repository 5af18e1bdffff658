"""What a player is told of himself: at the deal, and when he has lost track."""

from conteur.game.values import Seat
from conteur.rules.loups_garous.cast import HEAL, WOLF
from conteur.rules.loups_garous.events import RoleDealt, Standing
from conteur.rules.loups_garous.orders import open_actions
from conteur.rules.loups_garous.rooms import room_of
from conteur.rules.loups_garous.state import Village


def role_message(village: Village, seat: Seat) -> RoleDealt:
    role = village.role(seat)
    return RoleDealt(seat, role, village.pack_of(seat), room_of(role), village.options)


def standing(village: Village, seat: Seat) -> Standing:
    role, alive, vote, couple = village.role(seat), seat in village.alive, village.standing_vote(seat), village.couple
    knows_victim = alive and (role == WOLF or (role == "sorciere" and HEAL.name in village.potions))
    # A Cupid who was removed early never heard whom the lots picked.
    knows_couple = role == "cupidon" and couple is not None and (alive or not couple.by_lot)
    return Standing(
        to=seat,
        role=role,
        alive=alive,
        pack=village.pack_of(seat),
        lover=village.lover_of(seat),
        couple=couple if knows_couple else None,
        is_angel=alive and seat == village.angel,
        is_chef=seat == village.chef,
        is_silenced=alive and seat == village.silenced,
        potions=tuple(village.potions) if role == "sorciere" and alive else (),
        victim=village.victim if knows_victim else None,
        last_protected=village.last_protected if role == "salvateur" and alive else None,
        visions=tuple(village.visions) if role == "voyante" else (),
        hints=tuple(village.hints) if role == "tavernier" else (),
        cards=tuple(village.cards_of(seat)),
        order=village.standing_order(seat),
        allowed=open_actions(village, seat),
        vote=vote.target if vote else None,
        deadlines=village.deadlines(),
    )
