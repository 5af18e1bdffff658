"""A community's own word files."""

import pytest

from conteur.errors import UserError
from conteur.service.process.daemon import _check_words


@pytest.mark.parametrize("name", ["storyteller.toml", "sheets.toml", "fr/challenges.toml"])
def test_a_mistake_is_found_before_any_message_is_read(tmp_path, name):
    (tmp_path / "fr").mkdir()
    (tmp_path / name).write_text('mistake = ["oups"]')
    with pytest.raises(UserError, match=name):
        _check_words(tmp_path)
