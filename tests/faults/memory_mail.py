"""A mail server in memory. The real code composes each letter and decides what to fetch; nothing opens a socket."""

from email import message_from_bytes, policy

from conteur.mail import imap
from conteur.mail.compose import compose
from conteur.mail.mailbox import MailAccount, MailError, Server

_NOWHERE = Server("127.0.0.1", 1, "none")


class MemoryMail:
    """It is the players' post office, the daemon's mailbox, and the IMAP client that the mailbox reads with."""

    account = MailAccount("conteur@practice.example", "conteur", "unused", _NOWHERE, _NOWHERE)

    def __init__(self, faults):
        self.faults, self.sent, self.folder, self.validity = faults, [], {}, 1

    def deliver(self, raw):
        self.folder[max(self.folder, default=0) + 1] = self.faults.world.now(), raw

    def send(self, letter):
        self._may_fail()
        raw = compose(letter, self.account.address, letter.to, self.faults.now())
        self.sent.append(message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=policy.default))
        self.faults.may_crash("after a mail left", 0.05)
        if self.faults.strikes("lost answer to a mail", 0.08):
            raise MailError("The SMTP server hung up.")

    def fetch(self, cursor, since):
        self._may_fail()
        if self.folder and self.faults.strikes("new UIDVALIDITY", 0.08):
            self.validity += 1
            self.folder = dict(enumerate(self.folder.values(), self.faults.random.randint(1, 5)))
        status = {b"UIDVALIDITY": self.validity, b"EXISTS": len(self.folder)}
        return imap._read(_Client(self.folder), status, cursor, since, self.faults.now())

    def _may_fail(self):
        if self.faults.strikes("mail time-out", 0.03):
            self.faults.sleep(30)
            raise MailError("The mail server did not answer in time.")


class _Client:
    def __init__(self, folder):
        self.folder = folder

    def search(self, criteria):
        key, value = criteria
        if key == "SINCE":
            return [uid for uid, (at, _) in self.folder.items() if at.date() >= value]
        newest = max(self.folder)
        return [uid for uid in self.folder if uid == newest or (value != "*" and uid >= int(value.split(":")[0]))]

    def fetch(self, uids, _items):
        return {uid: {b"INTERNALDATE": self.folder[uid][0], b"BODY[]": self.folder[uid][1]} for uid in uids}
