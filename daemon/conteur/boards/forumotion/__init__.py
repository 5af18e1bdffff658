"""Forumotion, which is Forumactif in French and Foroactivo in Spanish.

It is hosted and closed, and this was written from its public templates. So no write is believed until it is read back.
"""

from conteur.boards.forumotion.forums import Forums
from conteur.boards.forumotion.groups import Groups
from conteur.boards.forumotion.messages import Messages
from conteur.boards.forumotion.profiles import Profiles


class Forumotion(Messages, Forums, Groups, Profiles):
    pass


ENGINE = Forumotion
