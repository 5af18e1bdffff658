"""The post that a pasted link names."""

import re

# The anchor comes first: a link to one post's page may point at another post on it.
_POST_IN_LINK = (
    r"#(?:p|pid|msg|post[-_]?)?([0-9]{1,18})\b",
    r"[?&;](?:p|pid|msg)=([0-9]{1,18})\b",
    r"(?:\.msg|/post-|[/?]posts?/|-post-|goto/post[?&]id=)([0-9]{1,18})(?![\w-])",
)
# A Discourse link numbers a post within its topic, so its id here is made of both.
_NUMBER_IN_TOPIC = re.compile(r"/t/(?:[^/?#]*[^/?#0-9][^/?#]*/)?([0-9]{1,11})/([0-9]{1,6})\b")


def post_in(written: str) -> str | None:
    """From a link, or from the post's number alone."""
    if numbered := _NUMBER_IN_TOPIC.search(written):
        return f"{int(numbered[1])}{int(numbered[2]):06}"
    patterns = (r"^#?p?([0-9]{1,18})$", *_POST_IN_LINK)
    return next((str(int(found[1])) for each in patterns if (found := re.search(each, written.strip()))), None)
