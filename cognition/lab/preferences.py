"""Settings: how this browser shows the lab, and which language model reads the notes."""

from datetime import timedelta

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from cognition.inference.language_model import choose_model, chosen, configured, own_models, status
from cognition.inference.ollama.installing import MEGABYTE, download_size
from cognition.lab.forms import checked
from cognition.tasks import queue_inference, queue_installation
from mindbase.actors import actor_of
from mindbase.pages import Form, refusals_shown_in
from mindbase.stale_forms import KeepsNewer

THEME_COOKIE = "theme"
KEPT_FOR = timedelta(days=365)


class Appearance(Form):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    theme = forms.ChoiceField(
        label=_("Theme"),
        required=False,
        choices=[("", _("As the system")), ("light", _("Light")), ("dark", _("Dark"))],
    )


class OllamaForm(KeepsNewer, Form):
    model = forms.CharField(
        label=_("Model"),
        required=False,
        widget=forms.TextInput({"list": "installed", "autocomplete": "off"}),
        help_text=_("Leave it empty to turn the language model off."),
    )
    url = forms.CharField(label=_("Address"))
    allow_remote = forms.BooleanField(
        label=_("Allow a cloud model, which sends my notes off this machine"), required=False
    )


def settings_page(request: HttpRequest) -> HttpResponse:
    if "install" in request.POST:
        return _install(request)
    model = configured()
    stored = {"model": model.name, "url": model.url, "allow_remote": model.allow_remote}
    ollama = OllamaForm(request.POST or None, initial=stored)
    if ollama.is_valid():
        with refusals_shown_in(ollama):
            choose_model(actor=actor_of(request), **ollama.cleaned_data)
            if chosen():
                queue_inference()
            messages.success(request, str(_("Saved.")))
            return redirect(f"{reverse('settings')}#ollama")
    shown = {"language": get_language(), "theme": request.COOKIES.get(THEME_COOKIE)}
    context = {
        "appearance": Appearance(initial=shown),
        "ollama": ollama,
        "model": model,
        "megabytes": None if model.name else download_size() // MEGABYTE,
        "has_own": "own" in request.GET,
        "from_environment": bool(settings.OLLAMA_MODEL or settings.OLLAMA_URL),
    }
    return render(request, "lab/settings/settings.html", context)


def ollama_status(request: HttpRequest) -> HttpResponse:
    """Fetched apart from its page, which a silent server would otherwise hold up."""
    found = status(probe_when_off=True, url=request.POST.get("url", ""))
    return render(request, "lab/settings/status.html", {"status": found})


def _install(request: HttpRequest) -> HttpResponse:
    """An Ollama that the owner already runs is offered first."""
    if request.POST["install"] != "anyway" and own_models():
        return redirect(f"{reverse('settings')}?own=1#ollama")
    queue_installation(actor_of(request).name)
    return redirect("runs")


@require_POST
def set_appearance(request: HttpRequest) -> HttpResponse:
    wanted = checked(Appearance(request.POST))
    response = redirect("settings")
    for cookie, name in ((settings.LANGUAGE_COOKIE_NAME, "language"), (THEME_COOKIE, "theme")):
        response.set_cookie(cookie, wanted[name], KEPT_FOR, httponly=True, samesite="Lax")
    return response
