"""Looking a member up, by name or by id."""

from conteur.boards.board import BoardError, Member
from conteur.boards.http import Page, number_in
from conteur.boards.phpbb.page import is_notice
from conteur.boards.phpbb.rights import denial
from conteur.boards.phpbb.session import Session
from conteur.boards.web.pieces import require
from conteur.boards.web.profiles import same_name


def find_member(session: Session, name: str) -> Member | None:
    page = session.get("memberlist.php", mode="viewprofile", un=name)
    if page.status == 404:
        return None
    shown = _name_in(page)
    member_id = number_in(require(page.soup, "link[rel=canonical]", "the profile's address").get("href"), "u")
    if member_id is None:
        raise BoardError("The profile's address lacks the member's id (u=).")
    return Member(member_id, shown) if same_name(shown, name) else None


def profile_of(session: Session, member_id: str) -> Page | None:
    """None if his account is gone or inactive."""
    page = session.get("memberlist.php", mode="viewprofile", u=member_id)
    if page.status == 404:
        return None
    if is_notice(page):
        raise denial(session, "The account may not view profiles.")
    return page


def name_of(session: Session, member_id: str) -> str | None:
    page = profile_of(session, member_id)
    return None if page is None else _name_in(page)


def groups_of(session: Session, member_id: str) -> set[str]:
    """The ids of those that his profile shows. It shows a hidden group to its members, and no application."""
    page = profile_of(session, member_id)
    options = [] if page is None else page.soup.select("#viewprofile select[name=g] option")
    return {str(option.get("value")) for option in options}


def _name_in(page: Page) -> str:
    return require(page.soup, "#viewprofile .profile-details dd span", "the member's name").get_text()
