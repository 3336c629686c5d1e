from django.urls import path

from cognition.lab import consult, track_record

urlpatterns = [
    path("consult/", consult.consult_page, name="consult"),
    path("consult/not-relevant/", consult.not_relevant_page, name="not-relevant"),
    path("check/", consult.check_page, name="check"),
    path("findings/", track_record.findings, name="findings"),
    path("findings/<int:pk>/", track_record.judge_finding, name="finding-judge"),
    path("second-look/", track_record.second_look, name="second-look"),
    path("rules/<int:pk>/track-record/", track_record.one_record, name="rule-record"),
    path("rules/<int:pk>/track/", track_record.look_through_notes, name="rule-track"),
    path("rules/<int:pk>/reaffirm/", track_record.still_holds, name="rule-reaffirm"),
]
