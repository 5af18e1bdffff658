import re

import pytest

from conteur.mail.tokens import find_tokens, message_id, new_token, subject_with

TOKEN = new_token(b"secret", "game 1, ana")
OTHER = new_token(b"secret", "game 1, luis")


def test_a_token_depends_on_the_secret_and_the_label_alone():
    assert new_token(b"secret", "game 1, ana") == TOKEN
    assert len({TOKEN, OTHER, new_token(b"another", "game 1, ana")}) == 3
    assert re.fullmatch(r"ct-[a-z2-7]{20}", TOKEN)


def test_a_token_is_found_whatever_its_case():
    assert find_tokens("RE: RV: " + subject_with("Noche 1", TOKEN).upper()) == [TOKEN]


def test_tokens_come_once_each_in_the_order_met():
    references = f"{message_id(TOKEN, '1', 'gm@example.org')} {message_id(OTHER, '2', 'gm@example.org')}"
    assert find_tokens(subject_with("Noche 1", OTHER), "", references) == [OTHER, TOKEN]


@pytest.mark.parametrize("header", [TOKEN[:-1], TOKEN + "a", "exa" + TOKEN, "ct-" + "ſ" * 20, "Noche 1"])
def test_what_only_resembles_a_token_is_not_one(header):
    assert find_tokens(header) == []


def test_a_subject_holds_one_token():
    assert subject_with("Re: " + subject_with("Noche 1", OTHER), TOKEN) == f"Re: Noche 1 [{TOKEN}]"


def test_a_message_id_is_repeatable_and_well_formed():
    unique = "recibo <ñ>\r\n@ \ud800"
    made = message_id(TOKEN, unique, "gm@españa.example")
    assert made == message_id(TOKEN, unique, "gm@españa.example") != message_id(TOKEN, "otro", "gm@españa.example")
    assert re.fullmatch(r"<[a-z0-9.-]+@xn--espaa-rta\.example>", made)
