"""phpBB 3.3 with the prosilver style, in any language."""

from conteur.boards.phpbb.inspector import PhpBBInspector

ENGINE = PhpBBInspector
