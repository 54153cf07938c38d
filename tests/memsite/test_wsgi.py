from django.test import RequestFactory
from django.utils import translation

from memsite.wsgi import application


def test_the_api_does_not_inherit_the_language_of_the_last_page(transactional_db):
    with translation.override("zh-hans"):
        application(RequestFactory().get("/healthz").environ, lambda *_: None)
        assert translation.get_language() == "en"
