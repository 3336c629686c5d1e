"""The application, for a WSGI server of the deployer's choice."""

import os

from django.core.wsgi import get_wsgi_application
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mindsite.settings")
application = get_wsgi_application()

from mindsite.opening import open_mind  # noqa: E402 - it imports models, which need the setup.

open_mind()
# A server that forks its workers must not hand them one connection.
connection.close()
