"""What becomes of a post that is past the limits: it alone is refused, and its page is read."""

from conteur.errors import UserError

LEFT_OUT = '<span class="left-out">[…]</span>'
"""The body that a board's adapter gives such a post."""


class TooLong(UserError):
    """Reading only a part of the post could find a vote that the rest takes back."""
