from tests.cli.desk import invoke


def test_the_example_is_saved_filled_in_and_agreed_to(desk):
    table = desk.folder / "partida.csv"
    table.write_text(invoke("takeover", "--example", "es").stdout, "cp1252")
    words = ("takeover", desk.topic.url, table, "--turn", "noche 2", "--deadline", "+6h")
    assert "• Dani: Espía, died in night 1" in desk.refused(*words, typed="n\n")
    assert "Give the link to the post" in desk.refused(*words, "--turn", "día 2")
    assert "titanic-1 carries on" in desk.do(*words, "--mode", "shadow", typed="y\n")


def test_it_speaks_the_language_of_her_computer(desk, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")
    table = desk.folder / "partida.csv"
    table.write_text(invoke("takeover", "--example", "es").stdout, "utf-8")
    words = ("takeover", desk.topic.url, table, "--turn", "noche 2", "--deadline", "+6h")
    assert "1 bala" in (shown := desk.refused(*words, typed="no\n")) and "¿Seguimos?" in shown
    assert "enlace" in desk.refused(*words, "--turn", "día 2")
    assert "titanic-1" in desk.do(*words, typed="sí\n")
