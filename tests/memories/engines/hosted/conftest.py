import pytest

from tests.scripted_model import scripted_model

__all__ = ["scripted_model"]


@pytest.fixture(params=["claude", "openai"])
def name(request):
    return request.param


@pytest.fixture
def engine(scripted_model, name):
    return scripted_model.engine(name)
