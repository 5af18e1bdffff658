import pytest
from pydantic import ValidationError

from conteur.errors import UserError
from conteur.service.contacts.destinations import Destination, destination_of, is_blank
from conteur.service.contacts.words import reminder_words, says
from tests.contacts.village import BOT, NTFY, WEBHOOK, config_with

OPEN = config_with(discord=True, telegram_token_env="BOT_TOKEN", ntfy_hosts=["ntfy.example.org", "b.example:8443"])
OUTSIDE = {
    WEBHOOK: Destination("discord", WEBHOOK.partition("webhooks/")[2]),
    "Telegram : 123456789": Destination("telegram", "123456789"),
    "ntfy:Mon_sujet-1": Destination("ntfy", "Mon_sujet-1", NTFY),
    "http://NTFY.example.org/loups/": Destination("ntfy", "loups", NTFY),
    "b.example:8443/loups": Destination("ntfy", "loups", "https://b.example:8443"),
}


def test_old_links_and_a_plain_yes_mean_private_messages():
    for written in (
        "http://twinoid.com/user/1234",
        "twd.io/e/AbC/0",
        "https://eternaltwin.org/users/9f31-ab",
        "https://eternal-twin.net/users/9f31-ab",
        "MP",
        "Oui !",
        "oui, par MP merci",
        "Sí",
    ):
        assert destination_of(written, config_with()) == Destination("message"), written


def test_an_address_is_kept_as_it_travels():
    assert destination_of("mailto:Ana.B+lg@Exemple.fr", OPEN) == Destination("mail", "ana.b+lg@exemple.fr")
    assert destination_of("ana@café.example", OPEN) == Destination("mail", "ana@xn--caf-dma.example")


def test_a_service_is_understood_only_if_the_operator_allows_it():
    for written, destination in OUTSIDE.items():
        assert destination_of(written, OPEN) == destination
        assert destination_of(written, config_with()) is None


def test_a_field_can_name_no_other_host_path_or_option():
    for written in (
        "https://ntfy.other.example/loups",
        "https://ntfy.example.org.other.example/loups",
        "https://ntfy.example.org@other.example/loups",
        "https://ntfy.example.org:8080/loups",
        "https://b.example/loups",
        "ntfy://ntfy.example.org/loups?email=a@other.example",
        "ntfy:loups?attach=https://other.example/",
        "ntfy:loups/autre",
        "ntfy:loups,autre",
        "ntfy:..",
        "ntfy:%2e",
        "ntfy:loups\n",
        "json://other.example/loups",
        "mailto://ana:secret@other.example",
        f"{WEBHOOK}?template=message.json",
        f"{WEBHOOK}/../2",
        WEBHOOK.replace("discord.com", "discord.com.other.example"),
        "https://discord.gg/invite",
        "telegram:-100123456789",
        "telegram:@canal",
        "telegram:١٢٣٤٥٦٧",
        "tgram://1:a/123456789",
        "https://twinoid.com.other.example/user/1",
        "ana@localhost",
        "ana@192.0.2.10",
        "ana%other.example@example.org",
        "ana@example.org, bea@example.org",
        BOT,
    ):
        assert destination_of(written, OPEN) is None, written


def test_a_no_or_a_dash_is_an_empty_field():
    assert [is_blank(text, OPEN) for text in ("", "-", "Non merci", "no@example.org")] == [True, True, True, False]


def test_a_stop_is_the_whole_message():
    for text in ("stop", "STOP !", "Arrete", "arrête les rappels, merci", "¡Basta ya!", "no quiero más avisos"):
        assert says("stop", text, None), text
    for text in ("", "merci", "stop ?", "stop, je sonde Ana", "j'arrête Bea", "para Ana", "n'arrête pas"):
        assert not says("stop", text, None), text


def test_a_community_adds_its_own_words(tmp_path):
    (tmp_path / "reminders.toml").write_text('stop = ["chut"]')
    assert says("stop", "Chut !", tmp_path)
    (tmp_path / "wrong").mkdir()
    (tmp_path / "wrong" / "reminders.toml").write_text('stops = ["chut"]')
    with pytest.raises(UserError, match="Did you mean stop"):
        reminder_words(tmp_path / "wrong")


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"ntfy_hosts": ["ntfy.example.org/loups"]}, "only the server's name"),
        ({"ntfy_hosts": ["https://ana:secret@ntfy.example.org"]}, "only the server's name"),
        ({"ntfy_hosts": ["http://ntfy.example.org"]}, "in clear"),
        ({"telegram_token_file": "a", "telegram_token_env": "A"}, "not both"),
    ],
)
def test_a_wrong_setting_is_explained(settings, advice):
    with pytest.raises(ValidationError, match=advice) as refusal:
        config_with(**settings)
    assert "secret" not in str(refusal.value)
