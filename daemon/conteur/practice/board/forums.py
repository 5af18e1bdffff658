"""A forum's list of topics, and moving topics to another forum."""

from html import escape

from conteur.practice.board import accounts, layout
from conteur.practice.board.records import Member, Section, Topic
from conteur.practice.board.visits import Answer, Visit


def view(visit: Visit) -> Answer:
    board = visit.forum
    section = board.forums.get(visit.value("f"))
    if section is None:
        return layout.notice(visit, "There is no such forum.", status=404)
    if not section.admits(visit.member):
        return accounts.keep_out(visit)
    topics = [topic for topic in board.topics.values() if topic.forum is section or section in topic.stubs_in]
    topics = [t for t in topics if any(post.approved or post.author is visit.member for post in t.posts)]
    topics.sort(key=lambda topic: (topic.pinned, int(topic.posts[-1].id)), reverse=True)
    per_page = board.rows_per_page
    start = layout.valid_start(visit.number("start"), len(topics), per_page)
    rows = "".join(_row(topic, section) for topic in topics[start : start + per_page])
    pages = layout.pagination(visit, f"./viewforum.php?f={section.id}", start, len(topics), per_page)
    body = f'<h2>{escape(section.name)}</h2><ul class="topiclist topics">{rows}</ul>'
    return layout.page(visit, section.name, f'{body}<div class="action-bar">{pages}</div>')


def move(visit: Visit, member: Member) -> Answer:
    board = visit.forum
    if not member.may_move_topics:
        return layout.notice(visit, "You are not a moderator.", status=403)
    marks = {name: values[-1] for name, values in (visit.query | visit.form).items() if "topic_id_list" in name}
    topics = [topic for topic in map(board.topics.get, marks.values()) if topic and board.can_read(member, topic)]
    if not topics:
        return layout.page(visit, "Moderation", "<h2>Moderation</h2>")
    open_to_him = [section for section in board.forums.values() if section.admits(member)]
    target = board.forums.get(visit.value("to_forum_id"))
    if not (layout.is_confirmed(visit) and target in open_to_him and target is not topics[0].forum):
        options = "".join(f'<option value="{section.id}">{escape(section.name)}</option>' for section in open_to_him)
        choices = (
            f'<select name="to_forum_id">{options}</select>'
            '<label><input type="checkbox" name="move_leave_shadow"> Leave a stub</label>'
        )
        return layout.question(visit, "./mcp.php?i=main", marks, choices)
    for topic in topics:
        if "move_leave_shadow" in visit.form and topic.forum is not None:
            topic.stubs_in.append(topic.forum)
        topic.forum = target
    return layout.notice(visit, "The topics were moved.", onward="index.php", stored=True)


def _row(topic: Topic, section: Section) -> str:
    is_stub = topic.forum is not section
    return (
        f'<li class="row{" sticky" if topic.pinned and not is_stub else ""}">'
        f'<dl class="row-item{" topic_moved" if is_stub else ""}"><dt>'
        f'<a class="topictitle" href="./viewtopic.php?t={topic.id}">{escape(topic.title)}</a>'
        f'<div class="topic-poster">by {layout.name_link(topic.posts[0].author)}</div></dt></dl></li>'
    )
