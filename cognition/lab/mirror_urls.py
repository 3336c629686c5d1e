from django.urls import path

from cognition.lab import fidelity, timeline, week

urlpatterns = [
    path("timeline/", timeline.timeline_page, name="timeline"),
    path("timeline/<int:pk>/", timeline.timeline_page, name="timeline-of"),
    path("timeline/<int:pk>/card/", timeline.timeline_card, name="timeline-card"),
    path("fidelity/", fidelity.fidelity_page, name="fidelity"),
    path("thoughts/<int:pk>/bearing/", week.bearing, name="thought-bearing"),
    path("facets/<int:pk>/holds-in/<int:project_id>/", week.holds_here_too, name="holds-here-too"),
]
