"""The first refresh token of a mailbox at Microsoft."""

import os
from pathlib import Path

import click

from conteur.cli.common import config_option, say
from conteur.errors import UserError


@click.command("mail-token")
@config_option
def mail_token(config: Path) -> None:
    """Sign in to an Outlook mailbox, and save its refresh token.

    It shows a code to type in a browser, on any device. The token replaces what is in the mail's password_file.
    """
    from conteur.clock import SystemClock
    from conteur.mail.device_code import first_token
    from conteur.mail.model import MailError
    from conteur.mail.oauth import write_privately
    from conteur.service.config import load_config, mail_authorities, oauth_client

    mail = load_config(config).mail
    if mail is None or mail.oauth is None:
        raise UserError(f"{config} has no oauth under [mail]. See `conteur example-config`.")
    if mail.password_file is None:
        raise UserError(f"{config}: give [mail] a password_file, in which to save the token.")
    file = (config.parent / mail.password_file).resolve()
    if not os.access(file.parent, os.W_OK):
        raise UserError(f"This user can't write in {file.parent}. Under systemd, run this command as root.")

    def show(page: str, code: str) -> None:
        say(f"Open {page}, type the code {code}, and sign in as {mail.username or mail.address}.")

    try:
        token = first_token(oauth_client(mail.oauth, config), mail_authorities(mail, config), SystemClock(), show)
        write_privately(file, f"{token}\n")
    except MailError as error:
        raise UserError(str(error)) from None
    except OSError as error:
        raise UserError(f"{file} can't be written: {error.strerror}.") from None
    say(f"Saved in {file}. Restart the daemon; if its login had been refused, then run `conteur retry-login`.")


COMMANDS: tuple[click.Command, ...] = (mail_token,)
