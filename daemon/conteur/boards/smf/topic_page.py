"""A topic's page. It shows times in words and to the minute; the exact ones are in the quotations that SMF offers."""

import html
import re
from datetime import UTC, datetime, timedelta

from bs4 import Tag

from conteur.boards.board import Account
from conteur.boards.smf.session import SmfSession
from conteur.boards.web.dates import UnreadableDate
from conteur.boards.web.pieces import require
from conteur.boards.web.skin import Skin, matcher
from conteur.boards.web.topic_page import Now, TopicReader

# An exact time costs a request. For an older post, the minute is enough.
RECENT = timedelta(days=1)


class SmfReader(TopicReader):
    skin = Skin(
        post="div[id^=msg]:has(> .post_wrapper)",
        body="div.inner",
        author=".poster h4",
        date=".postinfo a.smalltext",
        edited=".modified .lastedit",
        held="div.approvebg",
        code="code.bbc_code, span.phpcode",
        ignore="div.codeheader",
        locked="#display_head .main_icons.lock",
        pages=".pagesection .pagelinks a.nav_page",
        current_page=".pagesection .pagelinks .current_page",
        next_page="head link[rel=next]",
        clock="#inner_wrap time",
    )

    def __init__(self, account: Account, session: SmfSession | None = None) -> None:
        """With no session it makes no request, as for a saved page."""
        super().__init__(account)
        self._session = session
        self._exact: dict[str, datetime] = {}

    def body(self, content: Tag) -> str:
        return super().body(content).strip()

    def time(self, date: Tag, now: Now) -> tuple[datetime, timedelta]:
        box = next(filter(matcher(self.skin.post), date.parents))
        post_id = str(self.post_id(box))
        if post_id not in self._exact:
            try:
                shown = super().time(date, now)
            except UnreadableDate:
                if not self._ask(post_id, box):
                    raise
            else:
                is_member = self._session is not None and not self._session.is_guest
                if not (is_member and now.moment - shown[0] < RECENT and self._ask(post_id, box)):
                    return shown
        return self._exact[post_id], timedelta(0)

    def _ask(self, post_id: str, box: Tag) -> bool:
        # Nothing in a locked topic can be quoted.
        if self._session is None or self.is_locked([box, *box.parents][-1]):
            return False
        name = require(box, self.skin.author, "an author's name").get_text().strip()
        answer = self._session.open(action="quotefast", quote=post_id, xml=1)
        moment = quoted_time(html.unescape(answer.content.decode()), name, f"msg={post_id}")
        if moment is not None:
            self._exact[post_id] = moment
        return moment is not None


def quoted_time(quotation: str, author: str, link: str) -> datetime | None:
    """The name is matched whole, since a member could put a date of his own in it."""
    opening = quotation[quotation.find("[quote author=") :]
    name = r"\s+".join(map(re.escape, author.split()))
    found = re.match(rf"\[quote author={name} link={re.escape(link)} date=([0-9]{{1,11}})\]", opening)
    return datetime.fromtimestamp(int(found[1]), UTC) if found else None
