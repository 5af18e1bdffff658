"""Recognising a phpBB, and trying an account's rights on it."""

import re
from urllib.parse import urljoin

from conteur.boards.http import Page
from conteur.boards.phpbb import profiles
from conteur.boards.phpbb.adapter import PhpBB
from conteur.boards.phpbb.editor import editor_in


class PhpBBInspector(PhpBB):
    @classmethod
    def front_page(cls, page: Page) -> str | None:
        """It holds where topics' addresses are rewritten."""
        base = page.soup.select_one("base[href]")
        here = urljoin(page.url, str(base["href"])) if base else page.url
        for link in page.soup.select("a[href*='ucp.php?mode=login'], form[action*='ucp.php?mode=login']"):
            # Anybody can put such a link in a post.
            if link.find_parent("div", class_="post") is None:
                return urljoin(urljoin(here, str(link.get("href") or link["action"])), ".")
        return None

    def may_reply(self, topic_id: str) -> bool:
        return editor_in(self.session.get("posting.php", mode="reply", t=topic_id)) is not None

    def may_start_topic(self, forum_id: str) -> bool:
        return editor_in(self.session.get("posting.php", mode="post", f=forum_id)) is not None

    def may_send_messages(self) -> bool:
        return editor_in(self.session.get("ucp.php", i="pm", mode="compose")) is not None

    def takes_messages(self, member_id: str) -> bool:
        form = editor_in(self.session.get("ucp.php", i="pm", mode="compose", u=member_id))
        return form is not None and form.value(f"address_list[u][{member_id}]") is not None

    def inbox_limit(self) -> int | None:
        lines = self.session.get("ucp.php", i="pm", folder="inbox").soup.select("form#viewfolder p")
        # As in "Folder is 4% full (2 out of 50 messages stored)", in any language.
        found = (re.search(r"%.*\(\D*\d+\D+(\d{1,9})\D*\)", line.get_text()) for line in lines[:1])
        return next((int(limit[1]) for limit in found if limit), None)

    def guest_can_read(self, forum_id: str) -> bool:
        page = self.guest.get("viewforum.php", f=forum_id)
        return page.soup.select_one(".action-bar .pagination") is not None

    def check_field(self, member_id: str, field: str) -> None:
        profiles.check_field(self.session, member_id, field)
