"""What the operator lets reminders go to."""

from conteur.game.options import Strict


class ReminderSettings(Strict):
    pass
