import os
import re

from tests.manual.pages import PAGES, ROOT, prose_of

MENTIONED_IN = ("daemon/**/*.py", "config/**/*.toml", "templates/phrases/*.toml", "systemd/*", "Makefile")


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        yield os.path.normpath((ROOT / page).parent.relative_to(ROOT) / path) if path else page, anchor


def test_every_link_and_anchor_leads_somewhere():
    broken = [
        (page, target, anchor)
        for page in PAGES
        for target, anchor in links_of(page)
        if not (ROOT / target).exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_every_page_is_two_links_at_most_from_the_readme():
    first = {target for target, _ in links_of("README.md") if target in PAGES}
    second = {target for page in first for target, _ in links_of(page)}
    assert {page for page in PAGES if page.startswith("docs/")} - first - second == set()


def test_every_page_that_the_program_names_exists():
    files = [path for pattern in MENTIONED_IN for path in ROOT.glob(pattern)]
    named = {name for path in files for name in re.findall(r"docs/[\w/-]+\.md", path.read_text(encoding="utf-8"))}
    assert named
    assert named - set(PAGES) == set()
