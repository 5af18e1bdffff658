"""Pointing a game at another topic."""

from conteur.boards.links import post_in
from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.actions.request import Report, done
from conteur.service.collect.sources import row_for, topic_key
from conteur.service.starting.creation import check_topic_is_free, topic_link
from conteur.service.table import Table
from conteur.service.takeover.first_post import correct_first_post
from conteur.service.topics.moving import has_own_topic, move_of
from conteur.store.tables import Source


def move_topic(table: Table, link: str) -> Report:
    """The votes already counted stand, and none is counted twice."""
    game = table.game
    board, url = topic_link(table.context, link)
    if board != game.board:
        raise UserError(Phrase("That topic is on another board than {game}.", game=game.name))
    if post := correct_first_post(table, link):
        return done("Votes count from post {post} on.", post=post)
    check_topic_is_free(table.session, url, game)
    if game.topic_id is None:
        # The link that it was created with has led nowhere so far.
        game.topic_url = url
    elif has_own_topic(table.session, game):
        move_of(table.session, game).wanted = url
    else:
        raise UserError(Phrase("{game} is still in its sign-up topic. Name its own as you start it.", game=game.name))
    source = row_for(table.session, Source, topic_key(game))
    # No turn closes before the new topic has been read.
    source.read_at, source.retry_at = None, table.now
    return done("I will check that topic and carry on there. The votes already counted stand.")


def find_post(table: Table, link: str) -> str:
    post_id = post_in(link)
    if post_id is None or table.context.config.board_of(link) != table.game.board:
        raise UserError(Phrase("That link names no post on this board. Click the title of your post, and copy that."))
    return post_id
