"""How much of a mail is read. Each limit is far above what people send, and a mail past one is refused."""

LARGEST_MAIL = 40 * 1024 * 1024
"""In bytes, attachments included. Providers stop at about 35 MB."""
LARGEST_HEADERS = 128 * 1024
"""In bytes, those of all parts together."""
LARGEST_TEXT = 384 * 1024
"""In bytes, all text and HTML that has to be read, quotes included."""
MOST_LINES = 20_000
MOST_PARTS = 200
DEEPEST_PART = 20
DEEPEST_HTML = 500


class UnreadableMail(Exception):
    """The message gives the cause, and nothing that the mail says."""
