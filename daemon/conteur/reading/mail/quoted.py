"""Keeps what the sender of a reply typed: above the quote, below it and between its parts."""

import re

from conteur.reading.mail.limits import MOST_LINES, UnreadableMail
from conteur.reading.mail.words import FULL_DATE, MailWords

# What a mail program writes is short. The limit also bounds the work that the patterns do.
_LONGEST_MARK = 400
_LONGEST_PROGRAM_SIGNATURE = 100
_ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.\w")
_RULE = re.compile(r"[-_=*—]{3,}")
# All that plain text keeps of a logo or an anchor.
_BARE_LINK = re.compile(r"<(?:https?://|#)[^\s>]*>|\[(?:cid|image): ?[^\]]*\]")
_OUTLOOK_RULE = re.compile(r"_{20,}")


def typed_text(text: str, words: MailWords) -> str:
    if text.count("\n") > MOST_LINES:
        raise UnreadableMail(f"The mail's text has more than {MOST_LINES:,} lines.")
    lines = [" ".join(line.split()) for line in text.split("\n")]
    typed: list[str] = []
    quote_announced = in_signature = False
    at = 0
    while at < len(lines):
        line, length = lines[at], 1
        if line.startswith(">"):
            quote_announced = in_signature = False
        elif announcement := _announcement(lines, at, words):
            typed_before, length = announcement
            if typed_before and not (quote_announced or in_signature or _is_program_signature(typed_before, words)):
                typed.append(_without_signature(typed_before, words))
            quote_announced = True
        elif line and quote_announced:
            break  # This quote has no ">", so nothing shows where it ends.
        elif line == "--" or words.footer.match(line):
            in_signature = True
        elif not in_signature and not _is_program_signature(line, words):
            typed.append(_without_signature(line, words))
        at += length
    while typed and (not typed[-1] or _RULE.fullmatch(typed[-1])):
        typed.pop()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(typed)).strip()


def _is_program_signature(line: str, words: MailWords) -> bool:
    bare = _BARE_LINK.sub("", line).strip() if len(line) <= _LONGEST_MARK else line
    if line and not bare:
        return True
    signature = words.program_signature.match(bare) if len(bare) <= _LONGEST_PROGRAM_SIGNATURE else None
    # "Enviado desde mi camarote: protejo a Ana" is a player's.
    return signature is not None and ": " not in bare[signature.end() :]


def _without_signature(line: str, words: MailWords) -> str:
    stuck = words.stuck_signature.search(line, max(len(line) - _LONGEST_PROGRAM_SIGNATURE, 0))
    return line[: stuck.start()] if stuck else line


def _announcement(lines: list[str], at: int, words: MailWords) -> tuple[str, int] | None:
    """If a quote is announced here: what was typed before that on the line, and how many lines it takes."""
    line = lines[at][:_LONGEST_MARK]
    if not line:
        return None
    if separator := words.separator.search(line):
        return line[: separator.start()].strip(), 1
    if _OUTLOOK_RULE.fullmatch(line):
        return "", 1
    if length := _header_block(lines, at, words):
        return "", length
    return _attribution(lines, at, words)


def _header_block(lines: list[str], at: int, words: MailWords) -> int:
    """The number of header lines that start here, if they are a mail's: a player may type "De: Ana, Para: Luis"."""
    if _header_kind(lines[at], words) in (None, "other"):
        return 0
    nearby = [line[:_LONGEST_MARK] for line in lines[at : at + 12] if line][:6]
    headers = {kind: line for line in reversed(nearby) if (kind := _header_kind(line, words))}
    if "from" not in headers or len(headers) < 2:
        return 0
    if "date" not in headers and not _ADDRESS.search(headers["from"]):
        return 0
    block = lines[at : at + 12]
    return next((count for count, line in enumerate(block) if not _header_kind(line, words)), len(block))


def _header_kind(line: str, words: MailWords) -> str | None:
    return next((kind for kind, pattern in words.headers.items() if pattern.match(line)), None)


def _attribution(lines: list[str], at: int, words: MailWords) -> tuple[str, int] | None:
    """Finds "On such a date, so-and-so wrote:". It takes a date, an address or a ">" to tell it from a story."""
    line = lines[at][:_LONGEST_MARK]
    if opening := words.dated_opening.search(line):
        joined = ""
        # It may be wrapped over three lines.
        for count, part in enumerate([line[opening.start() :], *lines[at + 1 : at + 3]], start=1):
            # A ">" that closes the address is no quote mark.
            if not part or (part.startswith(">") and joined.count("<") <= joined.count(">")):
                break
            if count > 1 and words.dated_opening.search(part[:_LONGEST_MARK]):
                break
            joined = f"{joined} {part[:_LONGEST_MARK]}"
            if words.verb.search(joined) or (joined.endswith(":") and _ADDRESS.search(joined)):
                # Some phones put the attribution, or the start of the quote, on a line with other words.
                return line[: opening.start()].strip(), count
    if not line.endswith(":"):
        return ("", 2) if _is_wrapped_attribution(lines, at) else None
    has_verb, has_address = bool(words.verb.search(line)), bool(_ADDRESS.search(line))
    has_date = bool(re.search(FULL_DATE, line))
    above_quote = _is_above_quote(lines, at)
    is_bare_name = len(line.split()) <= 5  # "Ana Ruiz a écrit :", but not "Mato a Luis por lo que escribió:".
    if has_verb and (has_address or (above_quote and is_bare_name)):
        return "", 1
    # These need no known word, so they serve for other languages, and for "Quoting Ana <ana@example.org>:".
    if has_address and (has_date or (above_quote and line.rstrip(" :").endswith(">"))):
        return "", 1
    return None


def _is_wrapped_attribution(lines: list[str], at: int) -> bool:
    """In any language: two lines above a quote, which hold a date and an address only when taken together."""
    if "<" not in lines[at] or not _is_above_quote(lines, at + 1) or not lines[at + 1].endswith(":"):
        return False
    first, second = (line[:_LONGEST_MARK] for line in lines[at : at + 2])
    return _has_date_and_address(f"{first} {second}") and not _has_date_and_address(second)


def _has_date_and_address(text: str) -> bool:
    return bool(re.search(FULL_DATE, text) and _ADDRESS.search(text))


def _is_above_quote(lines: list[str], at: int) -> bool:
    return next((below for below in lines[at + 1 : at + 4] if below), "").startswith(">")
