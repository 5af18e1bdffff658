"""A saved page of a board that merges a member's posts."""

import json
from datetime import UTC, datetime

from conteur.clock import FastClock
from tests.boards.mybb_site import Site
from tests.cli.desk import invoke


def test_each_part_of_a_merged_post_is_read_apart(tmp_path):
    site = Site(FastClock(datetime(2027, 1, 11, 12, tzinfo=UTC)))
    for name in ("Ana", "Luis"):
        post = site.post("2", f'<span style="color: red;">{name}</span>')
    page = tmp_path / "page.html"
    page.write_text(site.page(site.shown(post)), "utf-8")
    found = json.loads(invoke("read", "page", "--board", "mybb", "--players", "Ana,Luis", str(page), "--json").stdout)
    assert [post["reading"] for post in found["posts"]] == ["votes for Ana; then votes for Luis"]
