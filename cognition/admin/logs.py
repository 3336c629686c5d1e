"""What the mind records of its own work, to read only."""

from importlib import import_module

from django.apps import apps
from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from procrastinate.contrib.django.models import ProcrastinateJob

from cognition.admin.records import RecordAdmin
from cognition.models import ModelCall, Reading, Run
from mindbase.models import Event

TASKS = {
    "run_inference": _("Reading your thoughts"),
    "import_paths": _("Importing notes"),
    "process_upload": _("Importing notes"),
    "install_ollama": _("Installing the language model"),
    "sweep_uploads": _("Deleting old uploads"),
}

JOB_STATUSES = {
    "todo": _("queued"),
    "doing": _("running"),
    "succeeded": _("done"),
    "failed": _("failed"),
    "cancelled": _("interrupted"),
    "aborted": _("interrupted"),
}


@admin.register(Event)
class EventAdmin(RecordAdmin):
    list_display = ("id", "at", "actor", "verb", "subject", "subject_id", "before", "after")


@admin.register(ModelCall)
class ModelCallAdmin(RecordAdmin):
    list_display = ("id", "at", "model", "prompt_version", "seconds", "error")


@admin.register(Reading)
class ReadingAdmin(RecordAdmin):
    list_display = ("id", "thought", "extractor", "version", "failures", "error")
    list_select_related = ("thought",)


@admin.register(Run)
class RunAdmin(RecordAdmin):
    list_display = ("id", "kind", "status", "started_at", "done", "total", "rules", "failures")
    list_filter = ("kind", "status")


# The queue's own page is in English, and its actions would go round the use cases.
import_module("procrastinate.contrib.django.admin")
admin.site.unregister(ProcrastinateJob)
apps.get_app_config("procrastinate").verbose_name = _("Queue")


@admin.register(ProcrastinateJob)
class JobAdmin(RecordAdmin):
    list_display = fields = ("id", "work", "state", "attempts")
    list_display_links = None

    @admin.display(description=_("What"), ordering="task_name")
    def work(self, job: ProcrastinateJob) -> str:
        return str(TASKS.get(job.task_name.rpartition(".")[2], job.task_name))

    @admin.display(description=_("status"), ordering="status")
    def state(self, job: ProcrastinateJob) -> str:
        return str(JOB_STATUSES.get(job.status, job.status))
