from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MindbaseConfig(AppConfig):
    name = "mindbase"
    verbose_name = _("Audit trail")
