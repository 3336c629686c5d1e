"""The API answers at the root, the lab under /lab/, the admin under /admin/."""

from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("lab/", include("cognition.lab.urls")),
]
