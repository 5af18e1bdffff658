"""The list of topics, and a topic's pages."""

from datetime import timedelta
from html import escape

from conteur.phrases import Phrase
from conteur.practice.board import accounts, layout
from conteur.practice.board.records import Post, Topic
from conteur.practice.board.visits import Answer, Visit

POSTS_PER_PAGE = 10


def index(visit: Visit) -> Answer:
    readable = (topic for topic in visit.forum.topics.values() if visit.forum.can_read(visit.member, topic))
    rows = "".join(_row(visit, topic) for topic in readable)
    topics = f"<h2>{visit.say(Phrase('Topics'))}</h2><ul>{rows}</ul>{layout.write_to_bot(visit)}"
    return layout.page(visit, visit.say(layout.NAME), accounts.choice_of_people(visit) + topics)


def _row(visit: Visit, topic: Topic) -> str:
    details = [f"🔒 {escape(topic.forum.name)}"] if topic.forum and topic.forum.group else []
    if posts := [post for post in topic.posts if post.approved]:
        last = visit.say(Phrase("last post by {name}", name=posts[-1].author.name))
        details.append(visit.say(Phrase("{count} post|{count} posts", count=len(posts))))
        details.append(f'<a href="./viewtopic.php?p={posts[-1].id}#p{posts[-1].id}">{last}</a>')
    return (
        f'<li class="row"><a class="topictitle" href="./viewtopic.php?t={topic.id}">{escape(topic.title)}</a>'
        f"<small>{' · '.join(details)}</small></li>"
    )


def view(visit: Visit) -> Answer:
    wanted = visit.forum.post_numbered(visit.value("p")) if visit.value("p") else None
    topic = wanted.topic if wanted and wanted.approved else visit.forum.topics.get(visit.value("t"))
    if topic is None:
        return layout.notice(visit, "There is no such topic.", status=404)
    if not visit.forum.can_read(visit.member, topic):
        return accounts.keep_out(visit)
    direction = visit.value("sd", "d" if visit.member and visit.member.newest_first else "a")
    posts = _listed(visit, topic)[:: -1 if direction == "d" else 1]
    # The reader's own held posts are listed but not counted.
    total = sum(post.approved for post in posts)
    if total == 0:
        return layout.notice(visit, "There are no posts to show.")
    start = posts.index(wanted) // POSTS_PER_PAGE * POSTS_PER_PAGE if wanted in posts else visit.number("start")
    start = layout.valid_start(start, total, POSTS_PER_PAGE)
    link = f"./viewtopic.php?t={topic.id}&sd={direction}"
    label = '<i class="fa-lock"></i>Locked' if topic.locked else visit.say(Phrase("Post a reply"))
    reply = f'<div class="action-bar">{layout.button(f"./posting.php?mode=reply&t={topic.id}", label)}</div>\n'
    body = (
        f'<h2 class="topic-title"><a href="{escape(link)}&amp;start={start}">{escape(topic.title)}</a></h2>'
        + reply
        + "\n".join(_post(visit, post) for post in _window(posts, start, total))
        + layout.pagination(visit, link, start, total, POSTS_PER_PAGE)
        + (reply if visit.login.is_person else "")
    )
    return layout.page(visit, topic.title, body)


def _listed(visit: Visit, topic: Topic) -> list[Post]:
    posts = [post for post in topic.posts if post.approved or post.author is visit.member]
    days = min(365, visit.number("st", visit.member.days_shown if visit.member else 0))
    return [post for post in posts if not days or post.sent_at >= visit.forum.now() - timedelta(days=days)]


def _window(posts: list[Post], start: int, total: int) -> list[Post]:
    """phpBB finds the second half of a topic by counting from its end, so uncounted posts shift those pages."""
    if start > total / 2:
        start += len(posts) - total
    return posts[start : start + POSTS_PER_PAGE]


def _post(visit: Visit, post: Post) -> str:
    edit = ""
    if post.author is visit.member:
        edit = f' · <a href="./posting.php?mode=edit&amp;p={post.id}">{visit.say(Phrase("edit this post"))}</a>'
    return (
        f'<div class="post" id="p{post.id}"><p class="author">{layout.name_link(post.author)} · '
        f'<time datetime="{post.sent_at.isoformat()}">{layout.date(visit, post.sent_at)}</time>{edit}</p>'
        + ("" if post.approved else '<p class="post-notice unapproved">This post waits for a moderator.</p>')
        + layout.content(visit, post.text)
        + layout.edit_mark(visit, post.author, post.marked_edited_at)
        + "</div>"
    )
