import pytest

from conteur.boards.board import NotAllowed, Profile


@pytest.fixture
def administrator(site, bot):
    site.profile_labels |= {"XP", "Rappels"}
    bot.may_edit_profiles = True
    return bot


@pytest.mark.parametrize(
    "value",
    [f"https://example.org/{'long/' * 20}?a=1&b=2", "ana@example.org", 'oui & <b> "é" 🐺', "un\ndeux https://a.fr/b"],
)
def test_a_field_is_read_as_it_was_typed(board, ana, value):
    ana.profile |= {"Rappels\u00a0": value, "Vide": ""}
    assert board.read_profile(ana.id) == Profile({"Rappels": value}, 0)


def test_posts_count_only_where_the_forum_counts_them(site, board, ana, topic):
    site.new_topic(ana, "Nuit", "Bonsoir", site.add_forum("Antre", counts_posts=False))
    assert board.read_profile(ana.id).posts == 1


def test_an_account_without_the_right_never_visits_the_panel(site, board, ana):
    site.profile_labels.add("XP")
    with pytest.raises(NotAllowed, match="manage users"):
        board.write_profile(ana.id, "XP", "3")
    assert (site.login_attempts, site.panel_trespasses, ana.profile) == (1, 0, {})


def test_the_panel_is_logged_in_to_once_and_again_after_a_lapse(site, board, administrator, ana):
    ana.profile["Rappels"] = 'a & "b"'
    board.write_profile(ana.id, "XP", "3")
    board.write_profile(ana.id, "XP", "4")
    assert site.login_attempts == 2
    site.lapse_logins()
    board.write_profile(ana.id, "XP", "5")
    assert (site.login_attempts, ana.profile) == (4, {"Rappels": 'a & "b"', "XP": "5"})


def test_a_password_that_the_panel_refused_is_not_tried_again_and_the_rest_works(board, administrator, ana, topic):
    board.me()
    password, administrator.password = administrator.password, "changed"
    for _ in range(3):
        with pytest.raises(NotAllowed, match="refused the account's password"):
            board.write_profile(ana.id, "XP", "3")
    assert administrator.wrong_passwords == 1
    assert board.reply(topic.id, "Toujours là").visible
    administrator.password = password
    board.forget_refusal()
    board.write_profile(ana.id, "XP", "3")
    assert ana.profile == {"XP": "3"}
