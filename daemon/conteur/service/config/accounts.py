"""The accounts that the config names, with their secrets, which are read only by what logs in."""

import os
import re
import ssl
from pathlib import Path

from conteur.boards.board import Account
from conteur.errors import UserError
from conteur.files import decode
from conteur.mail.mailbox import MailAccount, Server
from conteur.mail.model import OAuth
from conteur.service.config.credentials import secret_file
from conteur.service.config.model import Config, MailConfig, OAuthConfig, WithPassword

TOKEN_FILE = "mail-token.json"


def board_account(config: Config, name: str, path: Path) -> Account:
    board = config.boards[name]
    return board.account(_password(board, path, f"boards.{name}") if board.logs_in else "")


def mail_account(mail: MailConfig, path: Path) -> MailAccount:
    ca_file = mail_authorities(mail, path)
    imap = Server(mail.imap_host, mail.imap_port, mail.imap_security)
    smtp = Server(mail.smtp_host, mail.smtp_port, mail.smtp_security)
    password, oauth = _password(mail, path, "mail"), oauth_client(mail.oauth, path) if mail.oauth else None
    return MailAccount(mail.address, mail.username or mail.address, password, imap, smtp, mail.folder, ca_file, oauth)


def mail_authorities(mail: MailConfig, path: Path) -> Path | None:
    ca_file = path.parent / mail.ca_file if mail.ca_file else None
    if ca_file:
        try:
            ssl.create_default_context(cafile=ca_file)
        except OSError as error:
            cause = "That file holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
            raise UserError(f"{path}: mail.ca_file: {cause}. Remove the key to use the system's list.") from None
    return ca_file


def oauth_client(oauth: OAuthConfig, path: Path) -> OAuth:
    file = oauth.client_secret_file
    secret = read_secret(path, file, "mail.oauth.client_secret_file") if file else None
    return OAuth(oauth.token_url, oauth.client_id, secret, path.parent / (oauth.state_file or TOKEN_FILE))


def _password(section: WithPassword, path: Path, heading: str) -> str:
    # No error shows the key's value: people put the password itself there by mistake.
    if section.password_file:
        return read_secret(path, section.password_file, f"{heading}.password_file")
    if password := os.environ.get(section.password_env or ""):
        return password
    raise UserError(f"{path}: {heading}.password_env: no such variable is set. Export it, or use password_file.")


def read_secret(path: Path, name: Path, key: str) -> str:
    try:
        password = decode(secret_file(path, name).read_bytes()).strip(" \t\n")
    except OSError as error:
        fix = f"Name a file in {path.parent.resolve()} that holds the password."
        if "CREDENTIALS_DIRECTORY" in os.environ:
            fix = f"Put it in {path.parent.resolve()}, and restart the service: systemd reads it only at the start."
        raise UserError(f"{path}: {key}: {error.strerror}. {fix}") from None
    # Trying a wrong password counts towards locking the account.
    if not password or re.search(r"[\x00-\x1f]", password):
        problem = "holds more than one line of text" if password else "is empty"
        raise UserError(f"{path}: {key}: that file {problem}. Write only the password in it.")
    return password
