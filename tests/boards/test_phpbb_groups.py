import pytest

from conteur.boards.board import BoardError, NotAllowed


@pytest.fixture
def group(site, bot):
    return site.add_group("Loups", [bot])


def names(members):
    return [member.name for member in members]


@pytest.mark.parametrize(("applicants", "members"), [(0, 0), (3, 0), (0, 3), (2, 3), (1, 4)])
def test_applicants_are_no_members_wherever_the_pages_break(site, board, group, applicants, members):
    site.rows_per_page = 2
    group.applicants = {site.add_member(f"Candidat {n}") for n in range(applicants)}
    group.members = {site.add_member(f"Loup {n}") for n in range(members)}
    read = board.read_group(group.id)
    assert (names(read.members), names(read.leaders)) == ([f"Loup {n}" for n in range(members)], ["Conteur"])


def test_an_inactive_member_is_listed_and_removed(board, group, ana):
    group.members.add(ana)
    ana.active = False
    assert names(board.read_group(group.id).members) == ["Ana"]
    board.remove_from_group(group.id, [ana.id])
    assert not group.members


def test_a_group_costs_one_request_once_its_heading_is_known(site, board, group, ana):
    group.members.add(ana)
    board.read_group(group.id)
    before = site.request_count
    board.read_group(group.id)
    assert site.request_count == before + 1


def test_an_applicant_and_a_newcomer_are_added_and_neither_gets_a_default_group(site, board, group, ana):
    luis = site.add_member("Luis")
    group.applicants.add(ana)
    board.add_to_group(group.id, [ana.id, luis.id])
    assert (group.members, group.applicants) == ({ana, luis}, set())
    assert ana.default_group is luis.default_group is None


def test_an_account_that_is_gone_keeps_nobody_else_out_and_is_not_named(site, board, group, ana):
    luis = site.add_member("Luis")
    luis.active = False
    with pytest.raises(NotAllowed, match="gone or inactive") as refusal:
        board.add_to_group(group.id, [luis.id, ana.id])
    assert group.members == {ana}
    assert "Luis" not in str(refusal.value)


def test_an_addition_that_did_not_happen_is_an_error(board, group, ana, meanwhile):
    board.me()
    meanwhile(lambda: setattr(ana, "name", "Anaïs"), after=2)
    with pytest.raises(BoardError, match="did not add"):
        board.add_to_group(group.id, [ana.id])
    board.add_to_group(group.id, [ana.id])
    assert group.members == {ana}


def test_a_removal_that_did_not_hold_is_an_error(board, group, ana, meanwhile):
    group.members.add(ana)
    board.read_group(group.id)
    meanwhile(lambda: group.members.add(ana), after=3)
    with pytest.raises(BoardError, match="did not remove"):
        board.remove_from_group(group.id, [ana.id])
