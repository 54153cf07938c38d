from django.http import FileResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes

from api.errors import Error
from api.formats.downloads import download_export
from api.operations import Call, operation, route


@operation(responses={200: OpenApiTypes.OBJECT, "4XX": Error, 503: Error})
def export_user(call: Call) -> FileResponse:
    """Everything held about the user, as versioned JSON that `import` reads back whole."""
    return download_export(person=call.person, user=call.user, actor=call.actor)


urlpatterns = [path("users/<user>/export", route(get=export_user))]
