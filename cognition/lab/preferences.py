"""Settings: how this browser shows the lab, and the ways to the rest."""

from datetime import timedelta

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from cognition.lab.forms import Form, checked

THEME_COOKIE = "theme"
KEPT_FOR = timedelta(days=365)


class Appearance(Form):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    theme = forms.ChoiceField(
        label=_("Theme"),
        required=False,
        choices=[("", _("As the system")), ("light", _("Light")), ("dark", _("Dark"))],
    )


def settings_page(request: HttpRequest) -> HttpResponse:
    chosen = {"language": get_language(), "theme": request.COOKIES.get(THEME_COOKIE)}
    return render(request, "lab/settings.html", {"appearance": Appearance(initial=chosen)})


@require_POST
def set_appearance(request: HttpRequest) -> HttpResponse:
    chosen = checked(Appearance(request.POST))
    response = redirect("settings")
    for cookie, name in ((settings.LANGUAGE_COOKIE_NAME, "language"), (THEME_COOKIE, "theme")):
        response.set_cookie(cookie, chosen[name], KEPT_FOR, httponly=True, samesite="Lax")
    return response
