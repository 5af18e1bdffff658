"""Run by FlaskBB's own Python: makes a board in the current folder, serves it on loopback, and prints its port."""

import os
import secrets
import subprocess
import sys
from pathlib import Path

from flaskbb import create_app
from flaskbb.extensions import db
from flaskbb.forum.models import Category, Forum, Post, Topic
from flaskbb.user.models import Group, User
from flaskbb.utils.settings import flaskbb_config
from werkzeug.serving import make_server

PASSWORD = "only-for-tests"
MODERATOR, MEMBER = 3, 4
MEMBERS = ["Conteur", "Marisa", "Ana", "Bea", "Carlos", "Dani", "Eva", "Fermín", "Gala", "Zoé_B.", "Bavard"]
MEMBERS += ["Modesto", "Íñigo"]


def configure(folder):
    settings = {
        "SECRET_KEY": secrets.token_hex(),
        "WTF_CSRF_SECRET_KEY": secrets.token_hex(),
        "SQLALCHEMY_DATABASE_URI": f"sqlite:///{folder}/board.sqlite",
        "WHOOSHEE_DIR": f"{folder}/index",
        "USE_DEFAULT_LOGGING": False,
        # The tests log in far more often than one address may.
        "RATELIMIT_ENABLED": "--limit-logins" in sys.argv,
        "MAIL_SUPPRESS_SEND": True,
        "CELERY_CONFIG": {"broker_url": "memory://", "task_always_eager": True},
    }
    path = folder / "flaskbb.cfg"
    path.write_text("".join(f"{key} = {value!r}\n" for key, value in settings.items()))
    return str(path)


def install(config):
    administrator = ["-u", "admin", "-e", "admin@example.org", "-p", PASSWORD]
    command = ["flaskbb", "--config", config, "install", "-f", *administrator]
    subprocess.run(command, check=True, stdout=sys.stderr, env={**os.environ, "PATH": str(Path(sys.executable).parent)})


def add_member(name, group):
    address = f"{secrets.token_hex(4)}@example.org"
    return User(username=name, email=address, password=PASSWORD, primary_group_id=group, activated=True).save()


def seed():
    """Forums 2 (open), 3 (for Ana and the staff) and 4 (for the staff), and topics 2 to 8."""
    # As shipped it is 50, which takes long to reach.
    flaskbb_config["MESSAGE_QUOTA"] = 12
    everyone = db.session.query(Group).all()
    wolves, staff = Group(name="Wolves").save(), [group for group in everyone if group.mod or group.admin]
    members = {name: add_member(name, MEMBER) for name in MEMBERS}
    moderator = add_member("Modo", MODERATOR)
    members["Ana"].secondary_groups.append(wolves)
    members["Bea"].signature, members["Bea"].notes = "Siempre contra **Gala**", "XP: 12"
    category = Category(title="Games").save()
    village, den, archive = (
        Forum(title=title, category_id=category.id, groups=groups, moderators=[moderator])
        for title, groups in [("Village", everyone), ("Den", [wolves, *staff]), ("Archive", staff)]
    )
    db.session.add_all([village, den, archive])
    db.session.commit()

    def start(title, forum):
        return Topic(title=title).save(user=members["Marisa"], forum=forum, post=Post(content="Empezamos."))

    long_one = start("Ensayo", village)
    for number in range(24):
        Post(content=f"Relleno {number}").save(user=members["Bavard"], topic=long_one)
    start("Den", den)
    start("Titanic", village)
    start("Cerrado", village).locked = True
    for title in ("Uno", "Dos", "Tres"):
        start(title, village)
    db.session.commit()


if __name__ == "__main__":
    config = configure(Path.cwd())
    is_new = not Path("board.sqlite").exists()
    if is_new:
        install(config)
    app = create_app(config)
    if is_new:
        with app.app_context():
            seed()
    server = make_server("127.0.0.1", 0, app)
    print(server.port, flush=True)
    # Nobody reads the pipe from now on, and the board prints.
    sys.stdout = sys.stderr
    server.serve_forever()
