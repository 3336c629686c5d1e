"""What differs between the Pythons that the project runs on."""

import pkgutil
from enum import Enum
from importlib import import_module

PACKAGES = ("cognition", "mindbase", "semantics", "taxonomy")


def enums(base=Enum):
    for enum in base.__subclasses__():
        if enum.__module__.startswith(PACKAGES):
            yield enum
        yield from enums(enum)


def test_every_enum_holds_only_texts_and_numbers():
    """Debian 12's Python, 3.11.2, takes a tuple for arguments, and makes `()` an `object()`."""
    for package in map(import_module, PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)
    members = [member for enum in enums() for member in enum]
    assert members
    assert [member for member in members if not isinstance(member.value, str | int)] == []
