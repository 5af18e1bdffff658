"""Keeps the daemon small. It changes libraries for the whole process, so only `conteur run` may make them lean."""

import ctypes
import gc
import sys
import warnings
from importlib import import_module
from types import FunctionType
from typing import Any, cast

import babel.core
import babel.localedata

from conteur.phrases import LANGUAGES

_UNUSED_WORLD_DATA = ("likely_subtags", "territory_languages", "territory_currencies", "territory_aliases")
_UNUSED_LOCALE_DATA = (
    *("unit_patterns", "unit_display_names", "compound_unit_patterns", "currency_names", "currency_names_plural"),
    *("languages", "scripts", "variants", "date_fields", "interval_formats", "datetime_skeletons"),
)
_WELL_DOCUMENTED = ("sqlalchemy.orm", "pydantic.fields", "flask", "requests", "bs4", "rapidfuzz", "babel.dates")


def load_libraries_lean() -> None:
    """To be called before the rest is imported, which then fills the room that this frees."""
    _leave_out_charset_guessing()
    _keep_only_calendars()
    for name in _WELL_DOCUMENTED:
        import_module(name)
    _drop_docstrings()


def return_freed_memory() -> None:
    """glibc keeps what was freed in the middle of its heap until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _leave_out_charset_guessing() -> None:
    """Requests and Beautiful Soup load a guesser if there is one. Pages and mails are decoded by our own rules."""
    sys.modules.setdefault("charset_normalizer", cast(Any, None))
    warnings.filterwarnings("ignore", "Unable to find acceptable character detection dependency")


def _keep_only_calendars() -> None:
    """Babel loads all that it knows of a language and keeps it. We ask it only for dates and the cities of zones."""
    for table in _UNUSED_WORLD_DATA:
        cast(dict[str, Any], babel.core.get_global(cast(Any, table))).clear()
    for language in ("root", *LANGUAGES):
        data = babel.localedata.load(language)
        for table in _UNUSED_LOCALE_DATA:
            data.pop(table, None)


def _drop_docstrings() -> None:
    """Those of functions take 3 MiB. `python -OO` drops them too, but needs bytecode that installers don't write."""
    for each in gc.get_objects():
        if type(each) is FunctionType and each.__doc__:
            # It is also the first of the function's constants. A short one may double as a value in its body.
            constants = each.__code__.co_consts
            if constants and constants[0] is each.__doc__ and len(each.__doc__) > 80:
                each.__code__ = each.__code__.replace(co_consts=("", *constants[1:]))
            each.__doc__ = ""
