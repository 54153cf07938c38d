"""One module a page or a family of pages, each with its own `urlpatterns`."""
