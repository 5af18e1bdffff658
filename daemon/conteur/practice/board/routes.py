"""Which page answers which address."""

from conteur.practice.board import accounts, forums, groups, layout, messages, posting, profiles, topics
from conteur.practice.board.visits import Answer, Visit


def answer(path: str, visit: Visit) -> Answer:
    mode = visit.value("mode")
    match path, mode:
        case "/" | "/index.php", _:
            return topics.index(visit)
        case "/board.css" | "/board.js", _:
            return layout.asset(path.removeprefix("/"))
        case "/viewtopic.php", _:
            return topics.view(visit)
        case "/viewforum.php", _:
            return forums.view(visit)
        case "/ucp.php", "login":
            return accounts.log_in(visit)
        case "/ucp.php", "logout":
            return accounts.log_out(visit)
        case "/ucp.php" | "/posting.php" | "/memberlist.php" | "/mcp.php" | "/adm/index.php", _:
            return _for_members(path, mode, visit)
    return layout.notice(visit, "There is no such page.", status=404)


def _for_members(path: str, mode: str, visit: Visit) -> Answer:
    member = visit.member
    if member is None:
        return accounts.login_form(visit)
    match path, mode:
        case "/memberlist.php", _:
            return profiles.view(visit, member)
        case "/adm/index.php", _:
            return profiles.panel(visit, member)
        case "/mcp.php", _:
            return forums.move(visit, member)
        case "/posting.php", "post":
            return posting.start(visit, member)
        case "/posting.php", "edit":
            return posting.edit(visit, member)
        case "/posting.php", _:
            return posting.reply(visit, member)
        case _, "manage":
            return groups.manage(visit, member)
        case _, "personal":
            return accounts.preferences(visit, member)
        case _, "compose":
            return messages.compose(visit, member)
        case _, "view" if visit.value("p"):
            return messages.view(visit, member)
    return messages.folder(visit, member)
