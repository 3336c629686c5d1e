"""Django settings. Whatever a user may change comes from the environment."""

import gc
import os
import secrets
from pathlib import Path

from mindsite import __version__, environment
from mindsite.folders import mind_home
from mindsite.private_ollama import PrivateOllama

# By default Python looks for cycles after every 700 new objects, and so spends much of a start-up,
# an import or a long list on finding none.
gc.set_threshold(50_000)

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the checkout's templates, static files, translations and examples in `assets`.
BASE_DIR = PACKAGE_DIR / "assets" if (PACKAGE_DIR / "assets").is_dir() else PACKAGE_DIR.parent
EXAMPLES_DIR = BASE_DIR / "examples"

MIND_HOME = mind_home()
CLUSTER = environment.private_cluster(MIND_HOME)
PUBLIC_URL = environment.public_url()

# Opening the mind replaces this with the key in its database, which every process then shares.
SECRET_KEY = secrets.token_urlsafe(50)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ROOT_URLCONF = "mindsite.urls"
WSGI_APPLICATION = "mindsite.wsgi.application"

DATABASES = {"default": environment.database(CLUSTER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

PRIVATE_OLLAMA = PrivateOllama(MIND_HOME)
OLLAMA_MODEL = os.environ.get("MIND_OLLAMA_MODEL", "").strip()
OLLAMA_URL = os.environ.get("MIND_OLLAMA_URL", "").strip()
OLLAMA_TIMEOUT = environment.seconds("MIND_OLLAMA_TIMEOUT")

INSTALLED_APPS = [
    "mindsite",
    "mindbase",
    "taxonomy",
    "cognition",
    # urls.py finds the admin pages, so that commands need not import them.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "procrastinate.contrib.django",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "mindsite.web.middleware.protective_headers",
    "mindsite.web.middleware.screen_requests",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "mindsite.access.middleware.GrantRequired",
    # After the sign-in check, because it reads the whole of an upload.
    "django.middleware.csrf.CsrfViewMiddleware",
    "mindbase.submissions.OnlyOnce",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "cognition.lab.middleware.LabMiddleware",
    "mindsite.web.middleware.UnfitAdminValues",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {"lab": "cognition.lab.tags", "mirror": "cognition.lab.mirror_tags"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = environment.time_zone()

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "/lab/"
LOGOUT_REDIRECT_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Cookies ignore ports, so the usual name would clash with any other Django site on loopback.
SESSION_COOKIE_NAME = "mind_session"

DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024**2
MAX_UPLOAD_BYTES = 1024**3
PROCRASTINATE_IMPORT_PATHS = ["cognition.import_tasks"]

if PUBLIC_URL:
    ALLOWED_HOSTS = [str(PUBLIC_URL.hostname)]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.geturl()]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Without DEBUG, Django would send a failure's traceback nowhere.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "filters": {"outages": {"()": "mindsite.outages.OneLineOutages"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "dated", "filters": ["outages"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("django", "procrastinate", "waitress.queue")},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "mindsite.access.bearer.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["mindbase.api.access.OwnerOnly"],
    "DEFAULT_PARSER_CLASSES": ["mindsite.web.parsers.ObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    # OPTIONS is refused: the OpenAPI document describes the endpoints, and most name no serializer.
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "mindbase.api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "mindbase.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Synthetic Mind",
    "DESCRIPTION": "Send `Authorization: Bearer TOKEN`. `mind token` prints a token.",
    "VERSION": __version__,
    "COMPONENT_SPLIT_REQUEST": True,
    "PREPROCESSING_HOOKS": ["mindsite.web.openapi.drop_final_slashes"],
    # Choices stay inline: the default hook names them by field, and many fields are called `kind`.
    "POSTPROCESSING_HOOKS": [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["mindbase.api.access.Granted"],
}
