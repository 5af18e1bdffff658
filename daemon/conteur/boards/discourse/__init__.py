from conteur.boards.discourse.adapter import Discourse

ENGINE = Discourse
