"""Uploading notes: choose files, look at the preview, import."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from cognition.import_tasks import import_paths, process_upload
from cognition.models import Folder, Source, Thought
from cognition.notes.importers.formats import SUFFIXES
from cognition.notes.importers.notes import DateOrder
from cognition.notes.ingest import uploads
from mindbase.actors import Actor, actor_of
from mindbase.pages import Form, leave_for, page_of, refusals_shown_in
from taxonomy.domain.names import NAME_LIMIT

ROWS_SHOWN = 50


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or [None]]


class OptionsForm(Form):
    project = forms.CharField(
        label=_("Project"),
        required=False,
        max_length=NAME_LIMIT,
        help_text=_("For the notes that name none. Left empty, their folders give it."),
    )
    exclude = forms.CharField(
        label=_("Leave out"),
        required=False,
        max_length=10_000,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text=_("One pattern a line, such as Health/ or draft-*.md"),
    )
    date_order = forms.ChoiceField(
        label=_("Date order"),
        required=False,
        choices=[
            ("", _("Tell me if a date is ambiguous")),
            (DateOrder.DAY_FIRST.value, _("Day first: 03/04 is 3 April")),
            (DateOrder.MONTH_FIRST.value, _("Month first: 03/04 is March 4")),
        ],
    )
    text_column = forms.CharField(
        label=_("Text column"),
        required=False,
        max_length=NAME_LIMIT,
        help_text=_("For a CSV or JSON file whose text has an unusual name."),
    )

    def clean_exclude(self) -> list[str]:
        return [line.strip() for line in self.cleaned_data["exclude"].splitlines() if line.strip()]


class UploadForm(OptionsForm):
    notes = FilesField(
        label=_("Files"),
        allow_empty_file=True,
        widget=FilesInput(attrs={"accept": ",".join(SUFFIXES)}),
        help_text=_("To bring a whole folder, make a zip file of it first."),
    )

    field_order = ("notes",)


def queue_import(*, actor: Actor, paths: Sequence[Path | str]) -> None:
    """Have the worker import these paths once, and then infer."""
    import_paths.defer(owner=actor.name, paths=[str(path) for path in paths])


@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with refusals_shown_in(form):
            upload = uploads.receive(files=form.cleaned_data.pop("notes"), **form.cleaned_data)
            _queue(request, upload, dry_run=True)
            return leave_for(request, reverse("import-preview", args=[upload.token]))
    context = {
        "form": form,
        "folders": Folder.objects.annotate(count=Count("files")).order_by("path"),
    }
    return render(request, "lab/notes/import.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, token: UUID) -> HttpResponse:
    upload = uploads.upload_of(token)
    stored = upload.options
    form = OptionsForm(initial=stored | {"exclude": "\n".join(stored.get("exclude", ()))})
    if "again" in request.POST and not upload.confirmed:
        form = OptionsForm(request.POST)
        if form.is_valid():
            with refusals_shown_in(form):
                uploads.set_options(upload, **form.cleaned_data)
                _queue(request, upload, dry_run=True)
    elif request.method == "POST" and not upload.confirmed:
        uploads.confirm(upload)
        _queue(request, upload, dry_run=False)
    if request.method == "POST" and not form.errors:
        return redirect("import-preview", token)
    report = upload.report()
    files = list(report.added_by_file.items()) if report else []
    context = {"upload": upload, "form": form, "report": report, "files": files[:ROWS_SHOWN]}
    return render(request, "lab/notes/preview.html", context | {"more": len(files[ROWS_SHOWN:])})


def _queue(request: HttpRequest, upload: uploads.Upload, *, dry_run: bool) -> None:
    process_upload.defer(owner=actor_of(request).name, token=str(upload.token), dry_run=dry_run)


@require_POST
def cancel(request: HttpRequest, token: UUID) -> HttpResponse:
    uploads.Upload(token).discard()
    messages.success(request, _("The uploaded files were deleted."))
    return redirect("import")


@require_http_methods(["GET"])
def sources(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "").strip()
    rows = Source.objects.exclude(path="").defer("text").order_by("-pk")
    if query:
        rows = rows.filter(
            Q(title__icontains=query) | Q(path__icontains=query) | Q(member__icontains=query)
        )
    page = page_of(request, rows)
    present = Thought.objects.present().filter(note__in=[source.pk for source in page])
    sizes = dict(present.values_list("note").annotate(Count("pk")))
    context = {"page": page, "q": query, "sources": [(s, sizes.get(s.pk, 0)) for s in page]}
    return render(request, "lab/notes/sources.html", context)
