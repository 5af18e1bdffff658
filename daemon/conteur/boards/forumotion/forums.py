"""A forum's topics: listing, starting and moving them."""

import re
from collections.abc import Collection, Sequence

from bs4 import Tag

from conteur.boards.board import Listed, NotAllowed
from conteur.boards.forms import select_form
from conteur.boards.forumotion.page import BY, MEMBER_LINK, path_of, text_in, token_of
from conteur.boards.forumotion.posting import Posting, editor_in
from conteur.boards.http import Page, number_in
from conteur.boards.web.pacing import check_length
from conteur.phrases import Phrase

_TITLES = "a.topictitle, .posts-description h3 a"
_ELSEWHERE = re.compile(r"globale?|déplacé|movido|moved", re.IGNORECASE)
_PINNED = re.compile(r"annonce|note|post-it|anuncio|nota|announcement|sticky", re.IGNORECASE)


class Forums(Posting):
    def may_start_topic(self, forum_id: str) -> bool:
        return self.can_write(self.session.get("post", f=forum_id, mode="newtopic"))

    def guest_can_read(self, forum_id: str) -> bool:
        return _is_forum(self.guest.get(f"f{forum_id}-forum"), forum_id)

    def list_topics(self, forum_id: str) -> Sequence[Listed]:
        pages = self.session.all_pages(self._forum(forum_id), re.compile(rf"^/f{re.escape(forum_id)}p([0-9]{{1,9}})-"))
        found = (self._listed(link) for page in pages for link in page.soup.select(_TITLES))
        return list({topic.id: topic for topic in found if topic}.values())

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        check_length(text, self.abilities)
        before = {topic.id for topic in self.list_topics(forum_id)}
        form = editor_in(page := self.session.get("post", f=forum_id, mode="newtopic"))
        if form is None:
            raise NotAllowed(Phrase("The account may not start topics in forum {forum}.", forum=forum_id))
        answer = self.write(page, form, text, {"subject": title})
        for topic in self.list_topics(forum_id):
            if topic.id not in before and topic.author_id == self.me().id:
                self.flood.restart(answer)
                return topic.id
        raise self.failure(answer, "topic")

    def move_topics(self, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
        refusal = NotAllowed(
            Phrase(
                "The account may not move topics from forum {forum} to {target}.", forum=forum_id, target=to_forum_id
            )
        )
        moving = [topic.id for topic in self.list_topics(forum_id) if topic.id in topic_ids]
        for topic_id in moving:
            page = self.session.get("modcp", mode="move", t=topic_id, tid=token_of(self._forum(forum_id)))
            form = select_form(page, "form:has(select[name=new_forum])")
            offered = {option.get("value") for option in page.soup.select("select[name=new_forum] option")}
            if form is None or f"f{to_forum_id}" not in offered:
                raise refusal
            self.session.send(form, "confirm", {"new_forum": f"f{to_forum_id}", "move_leave_shadow": None})
        if moving and any(topic.id in moving for topic in self.list_topics(forum_id)):
            raise refusal

    def _forum(self, forum_id: str) -> Page:
        page = self.session.get(f"f{forum_id}-forum")
        if not _is_forum(page, forum_id):
            raise NotAllowed(
                Phrase("Forum {forum} does not exist, is a category, or is closed to the account.", forum=forum_id)
            )
        return page

    def _listed(self, link: Tag) -> Listed | None:
        topic_id, title = self.topic_in(str(link.get("href"))), text_in(link)
        row = link.find_parent(class_="posts-description") or link.find_parent(["tr", "li"]) or link
        texts = list(row.strings)
        place = next((at for at, text in enumerate(texts) if any(parent is link for parent in text.parents)), 0)
        kind = " ".join(texts[:place])
        if topic_id is None or _ELSEWHERE.search(kind):
            return None
        if author := row.select_one(f"{MEMBER_LINK}, .usr_grp_clr, .name, td.author, .span-tab strong"):
            name = text_in(author)
        else:
            lines = (re.match(f"{BY}(.+)", text.strip()) for text in texts[place + 1 :])
            name = next((line[1] for line in lines if line), "")
        return Listed(topic_id, title, self.identify(name, row).id, _PINNED.search(kind) is not None)


def _is_forum(page: Page, forum_id: str) -> bool:
    if page.status != 200 or not path_of(page.url).startswith(f"/f{forum_id}-"):
        return False
    buttons = page.soup.select("a[href*='mode=newtopic']")
    return any(number_in(link["href"], "f") == forum_id for link in buttons) or bool(page.soup.select_one(_TITLES))
