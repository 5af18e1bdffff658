"""Replies and edits, and the editor that new topics and messages share with them."""

import re
from collections.abc import Mapping
from functools import cached_property

from conteur.boards.board import BoardError, Flooded, NotAllowed, Posted, Refused
from conteur.boards.forms import Form, select_form
from conteur.boards.forumotion.page import path_of, says
from conteur.boards.forumotion.reading import Reading
from conteur.boards.http import Page
from conteur.boards.web import body
from conteur.boards.web.pacing import FloodClock, check_length
from conteur.boards.web.session import has_captcha
from conteur.phrases import Phrase

_TAGS = body.bbcode_tags("b", "i", "u", "strike", "color", "size", "url", "quote", "code", "spoiler", "list", "*")
_FLOOD = re.compile(r"si peu de temps|si rapidement|tan r[aá]pido|tan pronto|so soon", re.IGNORECASE)
_AS_TYPED = {"disable_html": "on", "disable_smilies": "on", "disable_bbcode": None, "attach_sig": None, "notify": None}
_CAPTCHA = Phrase("The board asks the account for a CAPTCHA before it writes. Ask the administrator to lift that.")
_TRIES = 3


def editor_in(page: Page) -> Form | None:
    return select_form(page, "form[name=post]:has(textarea[name=message])")


def seems_accepted(answer: Page) -> bool:
    if answer.location is not None:
        return path_of(answer.location) != "/login"
    way_on = "meta[http-equiv=refresh i], br + a[href^='/viewtopic'], br + a[href='/privmsg?folder=inbox']"
    return editor_in(answer) is None and answer.soup.select_one(way_on) is not None


class Posting(Reading):
    @cached_property
    def flood(self) -> FloodClock:
        return FloodClock(self.abilities.flood_delay)

    def shows(self, html: str, text: str) -> bool:
        return body.shows(html, text, _TAGS)

    def may_reply(self, topic_id: str) -> bool:
        return self.can_write(self.session.get("post", t=topic_id, mode="reply"))

    def reply(self, topic_id: str, text: str) -> Posted:
        check_length(text, self.abilities)
        last = self.read_latest(topic_id).posts[-1].id
        form = editor_in(page := self.session.get("post", t=topic_id, mode="reply"))
        if form is None:
            raise Refused("The board offers no form for a reply. The topic may be locked.")
        for _ in range(_TRIES):
            answer = self.write(page, form, text)
            # Any new post of the account's is this one, even if a word censor has been at it.
            for post in self.read_topic(topic_id, last).posts:
                if int(post.id) > int(last) and post.author.id == self.me().id:
                    self.flood.restart(answer)
                    return Posted(post.id, post.sent_at)
            again = editor_in(answer)
            if again is None or again.value("lt") == form.value("lt"):
                break
            # Somebody posted meanwhile, and the board asks whether to go on.
            page, form = answer, again
        raise self.failure(answer, "reply")

    def edit(self, post_id: str, text: str) -> None:
        check_length(text, self.abilities)
        form = editor_in(page := self.session.get("post", p=post_id, mode="editpost"))
        if form is None:
            raise Refused("The board offers no form to edit the post. It is gone, locked, too old or somebody else's.")
        before = self._body_of(post_id)
        answer = self.write(page, form, text)
        after = self._body_of(post_id)
        if after == before and not self.shows(after, text):
            raise self.failure(answer, "edit")

    def can_write(self, page: Page) -> bool:
        return editor_in(page) is not None and not has_captcha(page)

    def write(self, page: Page, form: Form, text: str, more: Mapping[str, str] | None = None) -> Page:
        if has_captcha(page):
            raise NotAllowed(_CAPTCHA)
        return self.session.send(form, "post", {**_AS_TYPED, "message": text, **(more or {})})

    def failure(self, answer: Page, what: str) -> BoardError:
        """Why a text that was sent is not there."""
        if seems_accepted(answer):
            return BoardError(f"The board seemed to take the {what}, but does not show it.")
        if has_captcha(answer):
            return NotAllowed(_CAPTCHA)
        if says(answer, _FLOOD):
            return Flooded(f"The {what} came too soon after the last post or message.", self.abilities.flood_delay)
        return self.flood.too_soon(answer, what) or Refused(f"The board did not take the {what}.")

    def _body_of(self, post_id: str) -> str:
        page = self.session.fetch(self.post_url(post_id))
        self.check_topic(page)
        for entry in self.reader.entries(page):
            if entry.post.id == post_id:
                return entry.post.html
        raise BoardError("The link to a post leads to a page that lacks it.")
