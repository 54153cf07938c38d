"""One module for each topic of the API. Each lists its own `urlpatterns`."""
