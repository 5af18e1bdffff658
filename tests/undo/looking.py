from conteur.phrases import translate
from conteur.service.actions.finding import table_named
from conteur.service.views.forecast import forecast
from conteur.service.views.history import history


def steps(game, **wanted):
    with table_named(game.scene.context, game.name, even_if_over=True) as table:
        return history(table, **wanted)


def told(game, **wanted):
    return [(step.who, str(step.what), step.number, step.undone) for step in steps(game, **wanted)]


def facts(game):
    with game.table() as table:
        return [str(fact) for fact in forecast(table).facts]


def preview(game, **arguments):
    outcome = game.ask("undo", **arguments)
    assert outcome.to_agree
    return "\n".join(map(str, outcome.lines))


def exported(game, language):
    agreed = game.ask("export").to_agree
    assert agreed
    return "\n".join(translate(line, language) for line in game.ask("export", agreed).lines).replace("\u00a0", " ")
