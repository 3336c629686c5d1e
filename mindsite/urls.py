"""The API answers at the root, the lab under /lab/, the admin under /admin/."""

from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from cognition.inference.ollama.advising import advise
from mindsite.web import errors
from taxonomy.api import urls as taxonomy_api
from taxonomy.lab import urls as taxonomy_lab

admin.autodiscover()

urlpatterns = [
    path("", RedirectView.as_view(url="/lab/")),
    path("", include("mindsite.access.urls")),
    path("", include("cognition.api.urls")),
    path("", include(taxonomy_api)),
    path("", include(taxonomy_api.advised), {"adviser": advise}),
    path("admin/", admin.site.urls),
    path("lab/", include("cognition.lab.urls")),
    path("lab/", include(taxonomy_lab.advised), {"adviser": advise}),
    path("openapi.json", SpectacularJSONAPIView.as_view(), name="openapi"),
    re_path("^docs/?$", TemplateView.as_view(template_name="site/api.html"), name="api-docs"),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
