from django.urls import path

from cognition.lab import exports, forget, imports

urlpatterns = [
    path("import/", imports.choose, name="import"),
    path("import/<uuid:token>/", imports.preview, name="import-preview"),
    path("import/<uuid:token>/cancel/", imports.cancel, name="import-cancel"),
    path("sources/", imports.sources, name="sources"),
    path("sources/<int:pk>/forget/", forget.forget_source, name="forget-source"),
    path("thoughts/<int:pk>/forget/", forget.forget_thought, name="forget-thought"),
    path("forget/", forget.forget_words, name="forget-words"),
    path("export/", exports.export, name="export"),
]
