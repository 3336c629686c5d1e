from django.urls import include, path

from cognition.lab import dashboard, undo

urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("undo/<uuid:act_id>/", undo.undo, name="undo"),
    path("", include("cognition.lab.notes_urls")),
]
