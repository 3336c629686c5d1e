"""import-linter can forbid named packages, but cannot allow only the standard library."""

import sys

import grimp
import pytest


@pytest.mark.parametrize("app", ["cognition", "taxonomy"])
def test_the_domain_needs_only_the_standard_library(app):
    graph = grimp.build_graph(
        "cognition", "taxonomy", "mindbase", include_external_packages=True, cache_dir=None
    )
    imported = graph.find_upstream_modules(f"{app}.domain", as_package=True)
    outside = {
        name for name in imported if not name.startswith(("taxonomy.domain", "mindbase.language"))
    }
    assert outside <= sys.stdlib_module_names
    assert "enum" in outside
