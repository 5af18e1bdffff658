"""Reads the configuration file, checks what spans several keys, and resolves its paths."""

import os
from pathlib import Path
from typing import Any

from pydantic import (
    ValidationError,
)

from conteur.boards.engines import open_board
from conteur.clock import SystemClock
from conteur.errors import UserError
from conteur.files import explain, read_table
from conteur.game.options import Options
from conteur.phrases import Phrase
from conteur.rules import find_rules
from conteur.service.config.accounts import TOKEN_FILE
from conteur.service.config.console_settings import ConsoleSettings
from conteur.service.config.database_settings import locate
from conteur.service.config.model import BoardConfig, Config, MailConfig, OAuthConfig, RoomConfig, Timing
from conteur.service.contacts.settings import ReminderSettings
from conteur.service.health.settings import AlertSettings
from conteur.store.server import DatabaseServer

_KEYS = [
    key
    for model in (
        Config,
        BoardConfig,
        RoomConfig,
        MailConfig,
        OAuthConfig,
        ConsoleSettings,
        Timing,
        ReminderSettings,
        AlertSettings,
    )
    for key in model.model_fields
]


def load_config(path: Path) -> Config:
    try:
        path.stat()
    except FileNotFoundError:
        fix = f"Write one with `conteur init` or `conteur example-config > {path}`, or give --config."
        raise UserError(f"There is no {path}. {fix}") from None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from None
    try:
        config = Config.model_validate(read_table(path))
    except ValidationError as error:
        raise UserError(f"{path} has a mistake:\n{explain(error, _KEYS)}") from None
    for name, board in config.boards.items():
        if board.selectors or board.engine == "custom":
            try:
                # It makes no request, and only the engine knows which selectors it has.
                open_board(board.engine, board.account(), SystemClock())
            except UserError as error:
                raise UserError(f"{path}, under [boards.{name}]: {error}") from None
    for rules, written in config.options.items():
        try:
            house_options(rules, written, under=f"options.{rules}")
        except UserError as error:
            raise UserError(f"{path}, under [options.{rules}]: {error}") from None
    folders = {key: path.parent / name for key in ("vocabulary", "templates") if (name := getattr(config, key))}
    for key, folder in folders.items():
        if not os.path.isdir(folder):  # noqa: PTH112 (it raises nothing, whatever the name)
            raise UserError(f"{path}: {key}: there is no such folder in {path.parent.resolve()}. Create it.")
    database = locate(config.database, config.database_password_file, path)
    return config.model_copy(update={"database": database, "mail": _with_token_file(config.mail, database), **folders})


def house_options(rules: str, written: dict[str, Any], under: str = "") -> Options:
    model = find_rules(rules).options_type
    try:
        return model.model_validate(written)
    except ValidationError as error:
        mistakes = "\n" + explain(error, list(model.model_fields), under)
        raise UserError(Phrase("A house option is wrong:{mistakes}", mistakes=mistakes)) from None


def _with_token_file(mail: MailConfig | None, database: Path | DatabaseServer) -> MailConfig | None:
    """Under systemd the config's folder is read-only."""
    if mail is None or mail.oauth is None or mail.oauth.state_file:
        return mail
    folder = database.absolute().parent if isinstance(database, Path) else Path(os.environ.get("STATE_DIRECTORY", ""))
    return mail.model_copy(update={"oauth": mail.oauth.model_copy(update={"state_file": folder / TOKEN_FILE})})
