"""Simple Machines Forum 2.1, through the pages that an ordinary member sees."""

from conteur.boards.smf.adapter import Smf

ENGINE = Smf
