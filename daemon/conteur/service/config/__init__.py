"""The configuration file. docs/config.md is made from the docstrings of its keys."""

from conteur.service.config.accounts import board_account, mail_account, mail_authorities, oauth_client
from conteur.service.config.loading import house_options, load_config
from conteur.service.config.model import BoardConfig, Config, MailConfig, Timing

__all__ = [
    "BoardConfig",
    "Config",
    "MailConfig",
    "Timing",
    "board_account",
    "house_options",
    "load_config",
    "mail_account",
    "mail_authorities",
    "oauth_client",
]
