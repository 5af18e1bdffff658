"""Starting a topic, replying to one and editing a post."""

from conteur.practice.board import editor, layout
from conteur.practice.board.records import Member, Post, Topic
from conteur.practice.board.visits import Answer, Visit


def start(visit: Visit, member: Member) -> Answer:
    forum = visit.forum.forums.get(visit.value("f"))
    if forum is None:
        return layout.notice(visit, "There is no such forum.")
    if not (forum.admits(member) and member.may_start_topics):
        return layout.notice(visit, "You may not start a topic in this forum.")
    error = None
    if "post" in visit.form and not editor.take_ignored(visit):
        title = visit.value("subject").strip()[: editor.MAX_SUBJECT]
        error = editor.problem(visit, member, "posting") or (_spend_token(visit) if title else "A topic needs a title.")
        if error is None:
            member.last_wrote_at = visit.forum.now()
            topic = visit.forum.new_topic(member, title, editor.typed_text(visit), forum)
            if not member.needs_approval:
                return Answer(status=302, location=f"viewtopic.php?t={topic.id}", stored=True)
            topic.posts[0].approved = False
            onward = f"viewforum.php?f={forum.id}"
            return layout.notice(visit, "Your topic waits for a moderator.", onward=onward, stored=True)
    return editor.form(visit, f"./posting.php?mode=post&f={forum.id}", visit.token_fields("posting"), "", "", error)


def reply(visit: Visit, member: Member) -> Answer:
    topic = visit.forum.topics.get(visit.value("t"))
    if topic is None:
        return layout.notice(visit, "There is no such topic.", status=404)
    if closed := _closed(visit, member, topic):
        return closed
    last_id = max((int(post.id) for post in topic.posts if post.approved), default=0)
    # When somebody has posted meanwhile, the form comes back with no error.
    overtaken = visit.number("topic_cur_post_id") not in {0, last_id} and not member.is_person
    error = None
    if "post" in visit.form and not overtaken and not editor.take_ignored(visit):
        error = editor.problem(visit, member, "posting") or _spend_token(visit)
        if error is None:
            member.last_wrote_at = visit.forum.now()
            return _accepted(visit, visit.forum.post(member, topic, editor.typed_text(visit)))
    fields = {**visit.token_fields("posting"), "topic_cur_post_id": str(last_id)}
    return editor.form(visit, f"./posting.php?mode=reply&t={topic.id}", fields, f"Re: {topic.title}", "", error)


def edit(visit: Visit, member: Member) -> Answer:
    post = visit.forum.post_numbered(visit.value("p"))
    if post is None:
        return layout.notice(visit, "There is no such post.")
    if post.author is not member:
        return layout.notice(visit, "That post is not yours.")
    if closed := _closed(visit, member, post.topic):
        return closed
    error = None
    if "post" in visit.form:
        error = editor.problem(visit, member, "posting", floods=False) or _spend_token(visit)
        if error is None:
            visit.forum.edit_post(post, editor.typed_text(visit))
            post.approved = post.approved and not member.needs_approval
            return _accepted(visit, post)
    action = f"./posting.php?mode=edit&p={post.id}"
    return editor.form(visit, action, visit.token_fields("posting"), f"Re: {post.topic.title}", post.text, error)


def _closed(visit: Visit, member: Member, topic: Topic) -> Answer | None:
    if not visit.forum.can_read(member, topic):
        return layout.notice(visit, "You may not read this forum.")
    return layout.notice(visit, "This topic is locked.") if topic.locked else None


def _spend_token(visit: Visit) -> str | None:
    """A token is refused for one flood delay after its use. Then it works again, and posts a second time."""
    token, now = visit.value("form_token"), visit.forum.now()
    used_at = visit.site.used_tokens.get(token)
    if used_at is not None and (now - used_at).total_seconds() < visit.forum.flood_delay:
        return layout.INVALID_FORM
    visit.site.used_tokens[token] = now
    return None


def _accepted(visit: Visit, post: Post) -> Answer:
    if post.approved:
        return Answer(status=302, location=f"viewtopic.php?p={post.id}#p{post.id}", stored=True)
    onward = f"viewtopic.php?t={post.topic.id}"
    return layout.notice(visit, "Your post waits for a moderator.", onward=onward, stored=True)
