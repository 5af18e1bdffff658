from tests.flaskbb.site import flaskbb  # noqa: F401
