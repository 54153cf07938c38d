from django.urls import include, path

from memsite.runtime.health import healthz
from memsite.runtime.metrics import metrics

urlpatterns = [
    path("api/v1/", include("memsite.mcp.views")),
    path("api/v1/", include("api.urls")),
    path("healthz", healthz),
    path("metrics", metrics),
    path("admin/", include("memsite.admin.urls")),
    path("", include("memsite.dashboard.urls")),
]
