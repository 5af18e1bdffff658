"""Looking a member up by name."""

import unicodedata

from conteur.boards.board import BoardError, Member
from conteur.boards.http import number_in
from conteur.boards.phpbb.page import require
from conteur.boards.phpbb.session import Session


def find_member(session: Session, name: str) -> Member | None:
    page = session.get("memberlist.php", mode="viewprofile", un=name)
    if page.status == 404:
        return None
    shown = require(page.soup, "#viewprofile .profile-details dd span", "the member's name").get_text()
    member_id = number_in(require(page.soup, "link[rel=canonical]", "the profile's address").get("href"), "u")
    if member_id is None:
        raise BoardError("The profile's address lacks the member's id (u=).")
    # phpBB also takes letters that look alike for the same.
    return Member(member_id, shown) if _folded(shown) == _folded(name) else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())
