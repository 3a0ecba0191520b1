from tests.widgets.conftest import play  # noqa: F401
