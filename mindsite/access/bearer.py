"""`Authorization: Bearer TOKEN`. A view finds the token, and so its scope, in `request.auth`."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from mindsite.access.tokens import use_token
from mindsite.models import Token


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = use_token(secret=key)
        if token is None:
            raise AuthenticationFailed(_("The token is unknown or has been revoked."))
        return token.user, token
