"""Long work: its progress, its failures, and the log of calls to the language model."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from cognition.inference.backlog import backlog
from cognition.inference.ledger import failed_readings, retry_failed
from cognition.models import ModelCall, Run
from cognition.reports.activity import activity
from cognition.rules.runs import mark_interrupted_runs
from cognition.tasks import queue_inference
from mindbase.pages import page_of


def runs(request: HttpRequest) -> HttpResponse:
    mark_interrupted_runs()
    past = Run.objects.exclude(status=Run.Status.RUNNING).order_by("-id")
    return _page(
        request, "list", page=page_of(request, past), activity=activity(), backlog=backlog()
    )


def progress(request: HttpRequest) -> HttpResponse:
    """Polled while there is work. When that ends, the page around it is out of date."""
    mark_interrupted_runs()
    now = activity()
    if not now.busy:
        return HttpResponseClientRefresh()
    return render(request, "lab/runs/progress.html", {"activity": now})


def failures(request: HttpRequest) -> HttpResponse:
    return _page(request, "failures", page=page_of(request, failed_readings()))


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    if "retry" in request.POST:
        retry_failed()
    queue_inference()
    messages.success(request, _("Inference is queued."))
    return redirect("runs")


def model_calls(request: HttpRequest) -> HttpResponse:
    calls = ModelCall.objects.defer("input", "answer").order_by("-id")
    return _page(request, "calls", page=page_of(request, calls))


def model_call(request: HttpRequest, pk: int) -> HttpResponse:
    call = get_object_or_404(ModelCall, pk=pk)
    context = {"call": call, "quotes": call.evidence.select_related("heuristic").order_by("id")}
    return render(request, "lab/runs/call.html", context)


def _page(request: HttpRequest, name: str, **context: object) -> HttpResponse:
    failed = failed_readings().count()
    return render(request, f"lab/runs/{name}.html", {"failed": failed, **context})
