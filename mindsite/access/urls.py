from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import RedirectView

from mindsite.access import views

to_sign_in = RedirectView.as_view(pattern_name="sign-in", query_string=True)

urlpatterns = [
    path("lab/sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("lab/sign-in/<slug:secret>/", views.follow_link, name="sign-in-link"),
    path("lab/sign-out/", LogoutView.as_view(), name="sign-out"),
    path("lab/settings/tokens/", views.tokens, name="tokens"),
    path("lab/settings/tokens/<int:pk>/revoke/", views.revoke, name="revoke-token"),
    # Shadows the admin's own form, which has no limit on guesses.
    path("admin/login/", login_not_required(to_sign_in)),
]
