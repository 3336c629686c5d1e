from django.urls import path

from cognition.lab import dashboard, undo

urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("undo/<uuid:act_id>/", undo.undo, name="undo"),
]
