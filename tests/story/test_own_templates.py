"""A game master's folder, and the sandbox that her templates run in."""

from dataclasses import replace

import pytest

from conteur.preview.cast import cast_for
from conteur.preview.samples.common import DAY
from conteur.preview.samples.titanic import every_event
from conteur.rules.titanic.events import Opening
from conteur.rules.titanic.options import TitanicOptions
from conteur.service.notices import Delayed
from conteur.story.failures import TemplateFailure
from conteur.story.markup import write
from conteur.story.narrator import Narrator
from conteur.story.theme import forget_scenes

DELAYED = "public/delayed.j2"


class Folder:
    def __init__(self, path):
        self.path, self.narrator = path, Narrator("titanic", "es", path)
        self.stage = cast_for("es").stage("Titanic IV", TitanicOptions(), "seed")

    def save(self, name, content):
        file = self.path / "titanic" / "es" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def told(self, event=None):
        return write(self.narrator.tell(event or Delayed(DAY), self.stage), "bbcode")

    def failure(self, event=None):
        with pytest.raises(TemplateFailure) as raised:
            self.told(event)
        return raised.value


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "texts")


@pytest.fixture
def bare(folder):
    """With no prelude to compile."""
    folder.save("grammar.j2", "")
    folder.save("words.j2", "")
    return folder


def test_a_file_counts_from_when_it_is_saved_until_it_is_removed(folder):
    shipped = folder.told()
    file = folder.save(DELAYED, "Paciencia, {{ name('ana') }}.")
    assert folder.told() == "Paciencia, Ana."
    folder.save(DELAYED, "Calma.")
    assert folder.told() == "Calma."
    file.unlink()
    assert folder.told() == shipped


@pytest.mark.parametrize(
    ("name", "encoding", "newline", "blank"),
    [
        ("mine.j2", "utf-8-sig", "\r\n", ""),
        ("Mine.j2.txt", "utf-16", "\r\n", "\xa0"),
        ("mío.J2", "cp1252", "\r", " \xa0"),
        ("mine.j2", "utf-8", "\n", "\u200b"),
    ],
)
def test_an_added_scene_is_read_however_it_was_saved_and_told_first(bare, name, encoding, newline, blank):
    bare.save(DELAYED, "{{ scene('fog') }}")
    bare.save("scenes/fog.j2", "Niebla.")
    bare.save(f"scenes/fog/{name}", newline.join(["{# Mías #}", "¡Añil!", blank, "Lejanía…", ""]).encode(encoding))
    for backup in ("mine.j2~", ".mine.j2.swp", "#mine.j2#", "._mine.j2", "mine.j2.bak"):
        bare.save(f"scenes/fog/{backup}", "{{ broken")
    assert {bare.told(), bare.told()} == {"¡Añil!", "Lejanía…"}
    assert bare.told() == "Niebla."


def test_a_text_that_fails_counts_no_scene_and_names_the_line(bare):
    bare.save(DELAYED, "{{ scene('fog') }}{{ scene('ice') }}")
    bare.save("scenes/fog.j2", "Niebla.")
    ice = bare.save("scenes/ice.j2", "Hielo.\n\n{{ captain }}")
    failure = bare.failure()
    assert (failure.file, failure.line, failure.cause) == (ice, 3, "'captain' is undefined")
    assert not bare.stage.repertoire().this_game


def test_a_failure_in_the_words_names_their_line(bare):
    words = bare.save("words.j2", "\n{% set ROLES = nothing.more %}")
    assert (bare.failure().file, bare.failure().line) == (words, 2)


def test_compiled_scenes_can_be_let_go(bare):
    bare.save(DELAYED, "{{ scene('fog') }}")
    bare.save("scenes/fog.j2", "Niebla.")
    bare.told()
    assert (forget_scenes(), forget_scenes(), bare.told()) == (True, False, "Niebla.")


def doubling(start, step, end="ns.a"):
    return f"{{% set ns = namespace(a={start}) %}}{{% for _ in range(99) %}}{step}{{% endfor %}}{{{{ {end} }}}}"


LONG = "{% set long = 'x' * 90000 %}"
REFUSED = {
    "is undefined": ["{{ text_of }}", "{{ room_urls }}", "{{ stage }}", "{{ lipsum(9999) }}"],
    "unsafe": [
        *("{{ post_url.__closure__ }}", "{{ scene.__globals__ }}", "{{ people.clear() }}", "{{ 'x'.ljust(10**9) }}"),
        "{{ '{0.__closure__}'.format(post_url) }}",
    ],
    "characters": [
        *("{{ 'x' * 10**12 }}", "{{ '%999999999s' % 1 }}", "{{ '%*s'|format(10**9, 1) }}"),
        *("{{ '{:>999999999}'.format(1) }}", "{{ '{:{}}'.format(1, 10**9) }}"),
        *(LONG + use for use in ("{{ long|replace('x', long) }}", "{{ long|replace(new=long, old='') }}")),
        *(LONG + use for use in ("{{ long.replace('x', long) }}", "{{ range(2000)|join(long) }}")),
        *(LONG + use for use in ("{{ long.join('y' * 2000) }}", "{{ ('{0}' * 9999).format(long) }}")),
        *(LONG + use for use in ("{{ long }}{{ long }}", "{{ [long] * 2000 }}")),
        doubling("'x'", "{% set ns.a = ns.a ~ ns.a %}"),
        doubling("'x'", "{% set ns.a = ns.a + ns.a %}"),
        doubling("'x'", "{% set ns.a %}{{ ns.a }}{{ ns.a }}{% endset %}"),
    ],
    "items": [
        *("{{ [1] * 10**12 }}", "{{ [1]|batch(10**9, 0)|list }}", "{{ 1|round(10**9, 'ceil') }}"),
        doubling("1", "{% set ns.a = [ns.a, ns.a] %}"),
        doubling("1", "{% set ns.a = {'b': ns.a, 'c': ns.a}.values() %}"),
        doubling("1", "{% set ns.a = dict(b=ns.a, c=ns.a) %}"),
    ],
    "digits": ["{{ 9 ** (9 ** 9) }}", doubling("3", "{% set ns.a = ns.a * ns.a %}")],
    "No filter": ["{{ 'x'|center(10**9) }}", "{{ ['x']|map('indent', 10**9)|list }}"],
    "too much work": [
        "{% set r = range(999) %}{% for a in r %}{% for b in r %}{% for c in r %}{% endfor %}{% endfor %}{% endfor %}",
        "{% macro m(n) %}{{ m(n - 1) ~ m(n - 1) if n }}{% endmacro %}{{ m(40) }}",
        "{% set n = n + 1 if n is defined else 1 %}{% for _ in 'ab' if n < 40 %}{% include 'public/delayed.j2' %}"
        "{% endfor %}",
    ],
    "without end": ["{% include 'public/delayed.j2' %}", "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}"],
    "there is no template": [
        *("{% include '../../../outside.j2' %}", "{% include '/etc/hostname' %}", "{% include 'choices.toml' %}"),
        "{{ scene('../../../../outside') }}",
    ],
    "a style is cut": [
        *('{{ "\\x01" }}a', "{{ ('a'|bold)[1:] }}", '{{ "\\x07" }}[color=red]{{ "\\x06" }}', '{{ "\\x04" }}a'),
        "{{ 'a'|link('http://x/y')|replace('y', '][color=red]') }}",
        "{% filter bold %}a{% filter story %}b{% endfilter %}{% endfilter %}",
    ],
    "straight quotes": ["{{ name(“ana”) }}"],
    "not plain text": ["{\\rtf1 Hola}", "a\x01b"],
    "no text at all": [""],
}


@pytest.mark.parametrize(("cause", "source"), [(cause, each) for cause, sources in REFUSED.items() for each in sources])
def test_what_a_template_may_not_do_ends_in_an_error_with_its_cause(bare, cause, source):
    (bare.path.parent / "outside.j2").write_text("secret")
    file = bare.save(DELAYED, source)
    failure = bare.failure()
    assert cause in failure.cause
    assert failure.file == file


def test_house_options_open_no_file(bare):
    bare.save("public/opening.j2", "{{ event.options.parse_file('conteur.toml') }}")
    assert "unsafe" in bare.failure(next(event for event in every_event() if isinstance(event, Opening))).cause


def test_a_link_out_of_the_folder_is_not_followed(bare):
    (outside := bare.path.parent / "password").write_text("secret")
    (link := bare.save(DELAYED, "")).unlink()
    link.symlink_to(outside)
    assert "out of the folder" in bare.failure().cause


def test_two_files_for_one_template_are_not_guessed_between(bare):
    bare.save(DELAYED, "Uno.")
    bare.save(f"{DELAYED}.txt", "Otro.")
    assert "keep only one" in bare.failure().cause


def test_other_control_characters_are_dropped(bare):
    bare.save(DELAYED, 'a{{ "\\x1b\\x00\\u202e" }}b {{ "%02d"|format(7) }} {{ "{:>2}".format(1) }}')
    assert bare.told() == "ab 07 1"


def test_the_plain_telling_has_the_facts_and_no_story():
    stage = cast_for("es").stage("Titanic IV", TitanicOptions(), "seed")
    opening = next(event for event in every_event() if isinstance(event, Opening))
    plain = Narrator("titanic", "es", plain=True).tell_in_parts(opening, stage)
    assert not stage.repertoire().this_game
    full = Narrator("titanic", "es").tell_in_parts(opening, stage)
    assert full.story.text
    assert plain == replace(full, story=replace(full.story, text=""))
