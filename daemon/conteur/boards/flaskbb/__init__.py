"""FlaskBB 2.2, with the conversations plugin that it ships with."""

from conteur.boards.flaskbb.adapter import FlaskBB

ENGINE = FlaskBB
