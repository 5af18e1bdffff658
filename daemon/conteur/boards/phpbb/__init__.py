"""phpBB 3.3 with the prosilver style, in any language."""

from conteur.boards.phpbb.adapter import PhpBB
from conteur.boards.phpbb.topic_page import read_saved_page

__all__ = ["PhpBB", "read_saved_page"]
