"""How each board's markup is kept from reading anything into a text."""

import re

GAP = "\u200b"
"""It can't be seen, and it survives being copied from a page, where an entity would turn back into markup."""

_WORD_START = r"(?<![\w/])"
# MyBB also paints /me and /slap lines red, decodes numeric entities, and turns (c) into a symbol.
_MYCODE = re.compile(r"\[|(?<!\S)/(?=me|slap)|&(?=#)|\((?=(?:c|r|tm)\))", re.IGNORECASE)
_SMF = re.compile(rf"\[|(?<!\S)/(?=me)|{_WORD_START}@", re.IGNORECASE)
# Its administrators may allow HTML.
_FORUMOTION = re.compile(rf"[\[<]|&(?=#|\w+;)|{_WORD_START}@")
_ADDRESS = re.compile(r"""(https?://[^\s<>\\`]*[^\s<>\\`.,:;!?"')\]»*])""")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>~^=|]|&(?=#|\w+;)|(?<=http):|(?<=https):")
_MARKDOWN_BLOCK = re.compile(r"^([^\S\n]*(?:\d+(?=[.)]))?)((?<!\d)[-+#:!]|(?<=\d)[.)])", re.MULTILINE)
_INDENT = re.compile(r"^[ \t]{2,}|^\t", re.MULTILINE)


def bbcode(text: str) -> str:
    return text.replace("[", f"[{GAP}")


def mycode(text: str) -> str:
    return _MYCODE.sub(rf"\g<0>{GAP}", text)


def smf(text: str) -> str:
    """It turns the invisible gap into a visible sign. One character at a time, since a text could close the tag."""
    return _SMF.sub(r"[nobbc]\g<0>[/nobbc]", text)


def forumotion(text: str) -> str:
    return _FORUMOTION.sub(rf"\g<0>{GAP}", text)


def markdown(text: str) -> str:
    """A bare address would take in the backslashes, so it goes between angle brackets, and shows as it was typed."""
    pieces = _ADDRESS.split(text)
    text = "".join(
        f"<{piece.replace('@', '%40')}>" if number % 2 else _MARKDOWN.sub(r"\\\g<0>", piece)
        for number, piece in enumerate(pieces)
    )
    # Mentions are found before backslashes are.
    text = re.sub(r"(?<!\w)@", f"@{GAP}", text)
    text = _INDENT.sub(lambda indent: "\u00a0" * len(indent[0]), text)
    return _MARKDOWN_BLOCK.sub(r"\1\\\2", text)
