"""What the house options mean, in the game master's words."""

from conteur.phrases import Phrase

UNUSED = {"loups-garous": ("closes_at",), "challenges": ("closes_at", "marker")}
EXPLAINED = {
    "timezone": (Phrase("Time zone"), Phrase("Every hour that the table is told is in this zone.")),
    "marker": (
        Phrase("What makes a vote"),
        Phrase("A name in a colour (red, blue, green), in bold (bold), or after a prefix such as ##vote."),
    ),
    "closes_at": (
        Phrase("Usual closing hour"),
        Phrase("Turns of whole days end at this hour, such as 22:00. If empty, each runs for its exact length."),
    ),
    "language": (Phrase("Language"), Phrase("Of all that the bot writes.")),
    "place_name": (
        Phrase("Name of the place"),
        Phrase("What the story calls the ship, the village or the city, in up to 60 characters."),
    ),
    "setting": (
        Phrase("Setting"),
        Phrase("A few sentences of your own, which open the story, in up to 600 characters."),
    ),
    "first_night": (
        Phrase("Length of the first night"),
        Phrase("Time to read one's role and send a first order, such as 24h."),
    ),
    "day": (Phrase("Length of a day"), Phrase("How long the table debates and votes, such as 48h or 2d.")),
    "night": (
        Phrase("Length of later nights"),
        Phrase("Counted from the verdict, such as 30m. Orders can be sent during the day before."),
    ),
    "tiebreak": (Phrase("Length of a tiebreak"), Phrase("The time that the Político has to settle a tie, such as 1h.")),
    "stripper_killed_by": (Phrase("Who kills the Stripper"), Phrase("When she blocks somebody who is out to kill.")),
    "dead_detectors_learn": (
        Phrase("The night's dead get their results"),
        Phrase("Whether a player killed in the night is still told what he saw."),
    ),
    "may_pass": (
        Phrase("Roles that may pass"),
        Phrase("For these, choosing to do nothing counts as an order and costs no card."),
    ),
    "inaction_cards": (
        Phrase("Cards for a missing order"),
        Phrase("Announcing one tells the table that this player has a power."),
    ),
    "unbroken_tie": (Phrase("A tie that stays"), Phrase("What happens when the Político does not settle it.")),
    "politico_hour": (
        Phrase("When the Político has his hour"),
        Phrase("If it follows every vote, the wait does not betray a hidden tie."),
    ),
    "night_at": (Phrase("Nightfall"), Phrase("The hour at which the council closes, such as 20:00.")),
    "wolves_lock_at": (
        Phrase("End of the wolves' vote"),
        Phrase("The hour at which the witch is told the victim, such as 14:00."),
    ),
    "council_at": (Phrase("Opening of the council"), Phrase("The hour at which the night ends, such as 17:00.")),
    "cupid_time": (Phrase("Cupid's time"), Phrase("To choose the lovers before the first night, such as 12h.")),
    "shortest_night": (
        Phrase("Shortest night"),
        Phrase("A night that would be shorter than this, such as 12h, runs on for another day."),
    ),
    "cards": (Phrase("Yellow cards"), Phrase("Two cards of one kind put a player out.")),
    "votes": (Phrase("Changing one's vote"), Phrase("Which vote stands when a player posts several.")),
    "idle_wolves": (Phrase("If no wolf votes"), Phrase("Whether there is a victim all the same.")),
    "tie_without_angel": (Phrase("A tie with no angel"), Phrase("A council with no vote at all never kills.")),
    "first_night_starts": (
        Phrase("The first night falls"),
        Phrase("Waiting out Cupid's time hides when he was online."),
    ),
    "idiot_spared": (Phrase("The idiot is spared"), Phrase("When the council votes him out.")),
    "mixed_lovers": (
        Phrase("Lovers from opposite sides"),
        Phrase("When the last two alive are a wolf and a villager in love."),
    ),
    "clues": (Phrase("The Tavernier's clues"), Phrase("You can read each one first, and replace it or veto it.")),
    "night_causes": (
        Phrase("Causes of death at night"),
        Phrase("Telling the poisoned from the devoured shows that the poison is gone."),
    ),
    "defender_bids": (Phrase("The defender bids a trait"), Phrase("He then loses it if the action succeeds.")),
    "equal_pools": (Phrase("A perfect tie"), Phrase("When both show the same sign and have as many traits.")),
    "tie_pools": (Phrase("Traits in a tie"), Phrase("Whether the result gives both totals, or only who won.")),
    "remind_after": (
        Phrase("Reminder after"),
        Phrase("From the start of a wait, such as 24h. If empty, half of the time to answer."),
    ),
    "time_out": (Phrase("Time to answer"), Phrase("How long a scene waits for a player, such as 48h.")),
    "on_silence": (
        Phrase("When a player stays silent"),
        Phrase("Moving on skips his action, or draws his sign by lot."),
    ),
}
VALUES = {
    "true": Phrase("Yes"),
    "false": Phrase("No"),
    "any": Phrase("Any killer"),
    "blue": Phrase("Only the Sectaria and the Asesino"),
    "private": Phrase("Told to the player alone"),
    "public": Phrase("Announced to the table"),
    "secret": Phrase("Kept secret"),
    "lots": Phrase("Lots decide"),
    "nobody": Phrase("Nobody dies"),
    "master": Phrase("Ask me"),
    "ask": Phrase("Ask me"),
    "tie": Phrase("Only after a tie"),
    "always": Phrase("Every time"),
    "once": Phrase("Only once"),
    "off": Phrase("No cards"),
    "votes": Phrase("For a missing vote"),
    "actions": Phrase("For a missing order"),
    "both": Phrase("For either"),
    "changeable": Phrase("The last one stands"),
    "final": Phrase("The first one stands"),
    "chosen": Phrase("As soon as Cupid has chosen"),
    "time_up": Phrase("When his time is up"),
    "win": Phrase("They win together"),
    "mixed_lovers=nobody": Phrase("Nobody wins"),
    "send": Phrase("Sent without asking me"),
    "review": Phrase("Shown to me first"),
    "defender": Phrase("The defender wins"),
    "throw_again": Phrase("They throw again"),
    "shown": Phrase("Both totals"),
    "hidden": Phrase("Only who won"),
    "move_on": Phrase("Move on"),
}
"""By value, or by key=value where it means something else."""
CLASHES = {
    "loups-garous": Phrase("Nightfall, the end of the wolves' vote and the council must come round in that order."),
    "challenges": Phrase("The reminder must come before the time to answer is up."),
}
