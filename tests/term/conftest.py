import pytest

from tests.term.term import Term


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Term.begin(tmp_path)
