"""Weighs the clauses of a message against each other, and settles on one order, a question or none."""

from collections.abc import Sequence

from conteur.game.actions import CANCEL, PASS
from conteur.reading.antecedents import with_antecedent
from conteur.reading.asides import corrects, is_farewell, may_take_leave, points_at_another
from conteur.reading.bare_names import answers_a_player, is_mere_name, may_be_remark
from conteur.reading.clashes import clash, is_scenery, may_succeed, only_explains, only_repeats
from conteur.reading.clauses import PADDING, Clause
from conteur.reading.fallback import unworded_order
from conteur.reading.pairs import with_second_targets_joined
from conteur.reading.readings import Doubt, Ordered, Unclear
from conteur.reading.targets import keys_of
from conteur.reading.vocabulary import VOTE, Kind
from conteur.reading.wishes import Speaker, Wish, actions_named, cancels, named_only, wish_in

_MEMORY = 12
"""How many clauses back a word can point."""
_MOST_ODD_WORDS = 4
"""A question with more words than this that no order needs is about something else."""


def weigh(clauses: Sequence[Clause], speaker: Speaker) -> Wish | None:
    scales = _Scales(speaker)
    for clause in with_second_targets_joined(clauses, speaker):
        scales.add(clause)
    return scales.result()


class _Scales:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._seen: list[Clause] = []
        self._standing: Wish | None = None
        self._has_verb = False
        self._has_chatter = False
        self._has_only_named = True
        self._spoken_of: str | None = None
        self._refusal: Unclear | None = None
        """A "no mato a Ana", which matters unless the message also says whom."""
        self._declined: set[str] = set()
        """What a role with several actions says it will not do tonight."""
        self._question: Unclear | None = None
        self._second_thought: Doubt | None = None
        """A "no" or "mejor" after the order, which voids it unless another takes its place."""
        self._is_correcting = False
        self._gives_way = False
        """The standing wish is scenery, or was taken back, so a clear order replaces it however far on."""
        self._condition_in: int | None = None
        self._hearsay_in: int | None = None
        self._off_topic = False
        """The last verb was about another night or a vote, so a name that follows may be too."""

    def add(self, clause: Clause) -> None:
        if self._seen and self._seen[-1].has(Kind.IF) and self._seen[-1].names and self._condition_in is not None:
            self._condition_in = clause.sentence  # A stray full stop: "Si linchan a Ana. Mato a Luis"
        if clause.link in (Kind.SO, Kind.BUT):
            self._hearsay_in = None
        if clause.has(Kind.HEARSAY):
            self._hearsay_in = clause.sentence
        if clause.is_reason:
            self._add_reason(clause)
        elif clause.link is Kind.INSTEAD_OF and not clause.has(Kind.FIRM):
            self._note_action(clause)
        else:
            self._add_statement(clause)
        self._seen.append(clause)
        self._has_only_named &= not (clause.verbs or clause.has(Kind.TO, Kind.NOW))

    def result(self) -> Wish | None:
        order = self._standing
        if order is None:
            return self._refusal or self._question or self._abstention() or unworded_order(self._seen, self._speaker)
        if self._only_supposes():
            return None
        if not self._has_verb and self._has_chatter and self._is_for_master():
            return unworded_order(self._seen, self._speaker)
        if not self._has_verb and self._is_gossip_on_two():
            return None
        if isinstance(order, Unclear):
            return order
        if self._second_thought:
            return Unclear(self._second_thought, order.targets, order.action)
        if may_take_leave(order, self._seen, self._speaker):
            return Unclear("condition", order.targets, order.action)
        refusal = self._refusal
        if refusal and refusal.action == order.action and set(refusal.candidates) >= set(order.targets):
            return refusal
        if not self._has_verb and self._has_chatter:
            return Unclear("no_action", order.targets, order.action)  # "Ana, qué pesada"
        return order

    def _is_for_master(self) -> bool:
        addressed = next((clause.sentence for clause in self._seen if clause.names), None)
        return any(
            (clause.is_question and clause.sentence == addressed) or clause.has(Kind.TABLE_TALK)
            for clause in self._seen
        )

    def _is_gossip_on_two(self) -> bool:
        """As in "Ana and Luis are at it again"."""
        if len(self._seen) < 2 or any(clause.has(Kind.NOW, Kind.TO) or clause.verbs for clause in self._seen):
            return False
        second = self._seen[1]
        return second.link is Kind.AND and second.terms[0].kind is Kind.NAME and second.has(Kind.UNKNOWN)

    def _abstention(self) -> Wish | None:
        """A witch who will heal nobody has not said that she will poison nobody."""
        terms = [term.kind for clause in self._seen for term in clause.terms if not clause.is_question]
        if PASS.name in self._speaker.own and {Kind.NOT, Kind.NOW} <= set(terms) <= PADDING | {Kind.NOT}:
            return Ordered(PASS.name)  # "Not tonight"
        if len(self._declined) == len(self._speaker.aimed_actions) > 0 and self._condition_in is None:
            return Ordered(PASS.name)
        return Unclear("negation", action=min(self._declined)) if self._declined else None

    def _add_reason(self, clause: Clause) -> None:
        if clause.link is Kind.BECAUSE:
            return
        # A clause that opens with "que" is usually a reason, but not surely.
        self._has_chatter |= not any(seen.has(Kind.TO) for seen in self._seen[-1:])
        if self._standing and (clause.has(Kind.CORRECTION, Kind.IF) or clause.has_only({Kind.THAT, Kind.NOT})):
            self._add_afterthought(clause)

    def _add_statement(self, clause: Clause) -> None:
        if clause.has(Kind.IF) and not clause.is_question and not _is_plain_yes(clause):
            self._condition_in = clause.sentence
        if self._standing and clause.link is Kind.OR and not clause.is_question and not clause.has(Kind.CORRECTION):
            self._second_thought = "several_targets" if clause.names else "condition"
        is_past = clause.has(Kind.DONE, Kind.REPORTED, Kind.EARLIER) and not clause.has(Kind.NOW, Kind.FIRM)
        if is_past and not cancels(clause):
            self._note_action(clause)
            self._off_topic = True
            self._add_afterthought(clause)
        elif clause.has(Kind.FIRM, Kind.LOOSE):
            self._add_verb(clause)
        elif is_mere_name(clause, self._seen[-_MEMORY:], self._speaker):
            self._add_name(clause)
        else:
            is_idle = clause.has_only(PADDING | {Kind.ROLE, Kind.I_AM, Kind.NOT, Kind.NAME})
            self._has_chatter |= not (is_idle or is_farewell(clause, self._seen[-1:]))
            self._add_afterthought(clause)

    def _add_verb(self, clause: Clause) -> None:
        wish = wish_in(clause, self._speaker, self._spoken_of)
        if wish is None:
            self._off_topic = bool(clause.names) or VOTE in actions_named(clause)
            self._has_chatter |= bool(clause.names)
            if not self._off_topic and not clause.is_question:
                self._note_action(clause)
            self._add_afterthought(clause)
            return
        if clause.has(Kind.EARLIER) and not clause.has(Kind.NOW) and not cancels(clause):
            wish = Unclear("condition", keys_of(clause.names), wish.action)
        if clause.is_question:
            self._has_chatter = True
            # A question about the rules is for the game master; "¿mato a Ana?" is half an order.
            is_about_rules = clause.has(Kind.MAY_I) and not (clause.has(Kind.NOW) and not clause.has(Kind.UNKNOWN))
            is_about_rules |= clause.odd_words > _MOST_ODD_WORDS and not clause.has(Kind.NOW, Kind.FIRM)
            if clause.names and not is_about_rules and not self._asks_about_rules(clause):
                self._question = Unclear("condition", keys_of(clause.names), wish.action)
                self._add_afterthought(clause)
            return
        self._note_action(clause)
        self._off_topic = False
        # "The healing potion, is it just once" opens with all the words of an order.
        self._has_verb |= len(clause.terms) > 1 or clause.has(Kind.FIRM) or wish.action in (PASS.name, CANCEL.name)
        declined = actions_named(clause) & {action.name for action in self._speaker.aimed_actions}
        is_partial = declined and len(self._speaker.aimed_actions) > 1 and wish == Ordered(PASS.name)
        if is_partial and not (self._standing and self._standing.action in declined):
            self._declined |= declined
            self._has_verb = self._standing is not None
            return
        self._take(with_antecedent(wish, clause, self._seen[-_MEMORY:], self._speaker), clause)

    def _add_name(self, clause: Clause) -> None:
        is_fresh = (
            clause.has(Kind.NOW, Kind.CORRECTION, Kind.SUBJECT) or self._is_correcting or self._has_just_said_tonight()
        )
        # "Thanks for the news of Ana and Luis"
        ends_list = clause.link is Kind.AND and not self._standing and any(seen.names for seen in self._seen[-1:])
        if (self._off_topic or (ends_list and not clause.has(Kind.TO))) and not is_fresh:
            self._has_chatter = True
            self._add_afterthought(clause)
        elif self._speaker.can_aim:
            is_announced = clause.has(Kind.NOW) or clause.link is Kind.SO or self._has_just_said_tonight()
            self._has_chatter |= may_be_remark(clause, self._speaker.vocabulary)
            self._has_chatter |= answers_a_player(clause, self._seen, self._speaker)
            self._has_verb |= is_announced or self._spoken_of is not None or self._refusal is not None
            self._take(named_only(clause, self._speaker, self._spoken_of), clause)

    def _has_just_said_tonight(self) -> bool:
        is_for_tomorrow = any(action.is_for_tomorrow for action in self._speaker.aimed_actions)
        when = {Kind.NOW, Kind.LATER} if is_for_tomorrow else {Kind.NOW}
        return any(seen.has(*when) and seen.has_only(PADDING | when | {Kind.TO}) for seen in self._seen[-1:])

    def _take(self, wish: Wish, clause: Clause) -> None:
        if clause.sentence in (self._condition_in, self._hearsay_in):
            wish = Unclear("condition", keys_of(clause.names), wish.action)
        earlier = self._standing
        if isinstance(wish, Unclear) and wish.reason == "negation":
            self._refusal = wish
            if isinstance(earlier, Ordered) and (not wish.candidates or clause.has(Kind.CORRECTION)):
                self._second_thought = "negation"
        elif earlier is None or self._replaces(earlier, wish, clause):
            self._standing, self._second_thought, self._is_correcting = wish, None, False
            self._gives_way = is_scenery(wish, clause) and clause.sentence != self._condition_in
        elif wish != earlier and not only_repeats(earlier, wish, clause) and not only_explains(wish, clause):
            self._standing = clash(earlier, wish)
            self._gives_way &= is_scenery(wish, clause)

    def _replaces(self, earlier: Wish, wish: Wish, clause: Clause) -> bool:
        is_linked = clause.link in (Kind.AND, Kind.OR)
        if self._gives_way and may_succeed(earlier, wish) and clause.verbs and not is_linked:
            return True
        if isinstance(earlier, Unclear) and earlier.reason == "condition":
            makes_up_mind = not is_linked and self._condition_in is None
            is_firm = isinstance(wish, Ordered) and clause.has(Kind.FIRM)
            return is_firm and (clause.has(Kind.CORRECTION) or makes_up_mind)
        if earlier.action == CANCEL.name:
            return True
        if isinstance(earlier, Unclear) and earlier.reason == "missing_target":
            is_among = isinstance(wish, Ordered) and set(wish.targets) <= set(earlier.candidates)
            if not earlier.candidates or is_among:
                return wish.action == earlier.action
        if isinstance(wish, Ordered) and earlier == Ordered(wish.action) and clause.link is not Kind.OR:
            return True  # "I use my healing potion. On Ana."
        if self._has_only_named and clause.verbs and not is_linked:
            return True  # "Marta, protejo a Ana" speaks to Marta.
        is_added = is_linked or self._second_thought == "several_targets"
        return not is_added and (self._is_correcting or clause.has(Kind.CORRECTION))

    def _add_afterthought(self, clause: Clause) -> None:
        """A clause that gives no order may still take back, hedge or add to the one before it."""
        is_short = clause.has_only(PADDING | {Kind.NOT, Kind.DOUBT, Kind.LATER, Kind.THAT, Kind.DETERMINER})
        is_correction = corrects(clause) or (is_short and clause.has(Kind.NOT))
        is_oath = len(clause.terms) <= 2 and clause.has_only(PADDING | {Kind.UNKNOWN, Kind.ORDINARY})
        goes_on = (is_short and is_correction) or (self._is_correcting and (is_short or is_oath))
        self._is_correcting = goes_on and not clause.is_question
        if not self._standing or self._standing.action == CANCEL.name:
            return
        taken = self._standing.targets if isinstance(self._standing, Ordered) else ()
        is_hedge = clause.has(Kind.DOUBT) and (is_short or clause.link is Kind.BUT)
        regrets_pass = self._standing.action == PASS.name and clause.has(Kind.NOT)
        opens_sentence = self._seen[-1].sentence != clause.sentence or clause.opens_line
        takes_back = regrets_pass or corrects(clause) or (is_correction and opens_sentence)
        self._gives_way |= takes_back and not clause.is_question and self._condition_in is None
        if is_correction:
            self._second_thought = self._second_thought or "negation"
        elif is_hedge or clause.sentence == self._condition_in:
            self._second_thought = "condition"
        elif points_at_another(clause, {*taken, self._speaker.key}):
            self._second_thought = "several_targets"

    def _note_action(self, clause: Clause) -> None:
        own = actions_named(clause) & self._speaker.own
        action = self._speaker.action(min(own)) if len(own) == 1 else None
        if action and action.targets:
            self._spoken_of = action.name

    def _asks_about_rules(self, clause: Clause) -> bool:
        return clause.has(Kind.IF) or any(seen.has(Kind.MAY_I) and seen.is_question for seen in self._seen[-2:])

    def _only_supposes(self) -> bool:
        """In "si protejo a Ana, ¿cuenta?" every verb belongs to the supposition, and the point is the question."""
        asked = {clause.sentence for clause in self._seen if clause.is_question}
        supposed = {clause.sentence for clause in self._seen if clause.has(Kind.IF) and clause.verbs}
        said = [
            clause for clause in self._seen if clause.has(Kind.FIRM, Kind.LOOSE, Kind.NAME) and not clause.is_question
        ]
        return bool(said) and all(
            clause.sentence in asked & supposed and (clause.has(Kind.IF) or clause.link is Kind.AND) for clause in said
        )


def _is_plain_yes(clause: Clause) -> bool:
    """A "si" on its own is a "sí" typed without its accent."""
    return len(clause.terms) == 1 and " " not in clause.terms[0].written
