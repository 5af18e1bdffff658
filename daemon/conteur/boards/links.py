"""The post that a pasted link names."""

import re

# The anchor comes first: a link to one post's page may point at another post on it.
_POST_IN_LINK = (r"#p([0-9]{1,18})\b", r"[?&;]p=([0-9]{1,18})\b")


def post_in(written: str) -> str | None:
    """From a link, or from the post's number alone."""
    patterns = (r"^#?p?([0-9]{1,18})$", *_POST_IN_LINK)
    return next((str(int(found[1])) for each in patterns if (found := re.search(each, written.strip()))), None)
