"""No-break spaces, put in as a template is loaded: nobody has to type them, and players' words are left as they are."""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, TOKEN_STRING, Token, TokenStream

NO_BREAK_SPACE = "\u00a0"


class FrenchSpacing(Extension):
    """It only replaces a space that is there, so links and commands stay as they were written."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type in (TOKEN_DATA, TOKEN_STRING):
                yield token._replace(value=re.sub(" (?=[:;?!»])|(?<=«) ", NO_BREAK_SPACE, token.value))
            else:
                yield token


TYPOGRAPHY: dict[str, list[type[Extension]]] = {"fr": [FrenchSpacing]}
