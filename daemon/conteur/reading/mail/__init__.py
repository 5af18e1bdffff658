"""Reads a raw mail: who it claims to be from, what was typed, and whether a machine sent it."""

from conteur.reading.mail.limits import UnreadableMail
from conteur.reading.mail.message import MailText, read_mail
from conteur.reading.mail.words import mail_words

__all__ = ["MailText", "UnreadableMail", "mail_words", "read_mail"]
