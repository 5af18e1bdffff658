"""MyBB 1.8 with its default theme, in any language."""

from conteur.boards.mybb.adapter import MyBB

ENGINE = MyBB
