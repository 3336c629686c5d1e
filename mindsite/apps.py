from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MindsiteConfig(AppConfig):
    name = "mindsite"
    verbose_name = _("Data and access")
