"""The sign-in and token pages."""

from contextlib import nullcontext
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from mindbase.locks import Lock, holding
from mindbase.pages import Form, page_of
from mindbase.text import clean_text
from mindsite.access import attempts
from mindsite.access.links import redeem_link
from mindsite.access.tokens import issue_token, revoke_token
from mindsite.models import Scope, Token


class SignIn(LoginView):
    template_name = "site/sign_in.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        username = request.POST.get("username", "")
        if attempts.admit_attempt(username=username, address=request.META["REMOTE_ADDR"]):
            return super().post(request, *args, **kwargs)
        context = self.get_context_data(form=AuthenticationForm(), limited=True)
        wait = {"Retry-After": str(attempts.WINDOW.seconds)}
        return self.render_to_response(context, status=429, headers=wait)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        attempts.clear_attempts(username=form.cleaned_data["username"])
        return super().form_valid(form)


@login_not_required
@require_GET
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    if user := redeem_link(secret=secret):
        login(request, user)
    if request.user.is_authenticated:
        return redirect("dashboard")
    context = {"form": AuthenticationForm(), "spent": True}
    return render(request, "site/sign_in.html", context, status=403)


class TokenForm(Form):
    name = forms.CharField(label=_("Name"), max_length=100, help_text=_("What will use it."))
    scope = forms.ChoiceField(
        label=_("Scope"),
        choices=Scope.choices,
        initial=Scope.AGENT,
        help_text=_(
            "An agent sees shared rules, never your notes, and can only propose. "
            "An owner can do all that you can."
        ),
    )

    def clean_name(self) -> str:
        """Reloading the page that shows a new token sends its form again."""
        name = clean_text(self.cleaned_data["name"], field="name", limit=100)
        if Token.objects.filter(revoked_at=None, name=name).exists():
            message = _("A token of that name already works. Revoke it, or choose another name.")
            raise forms.ValidationError(message)
        return name


@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    secret = None
    # A double click sends the form twice at once.
    with holding(Lock.WRITE) if form.is_bound else nullcontext():
        if form.is_valid():
            # Shown in this answer, not after a redirect, so that it is never stored on the way.
            secret = issue_token(user=cast(User, request.user), **form.cleaned_data)
            form = TokenForm()
    page = page_of(request, Token.objects.filter(revoked_at=None).select_related("user"))
    context = {"form": form, "secret": secret, "page": page}
    return render(request, "site/tokens.html", context, status=400 if form.errors else 200)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    revoke_token(token_id=pk)
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")
