"""Lets a stored record hold any dataclass of a family, such as any command."""

from dataclasses import is_dataclass
from functools import cache
from typing import Any

from pydantic import GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema

_BY_NAME: dict[str, type] = {}


class Variant:
    """Stored as its fields and a `type`. That is its class's name, so renaming a class needs a migration."""

    def __init_subclass__(cls) -> None:
        _BY_NAME[cls.__name__] = cls

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        if is_dataclass(cls):
            return handler(source)
        dump = core_schema.plain_serializer_function_ser_schema(_dump)
        return core_schema.no_info_plain_validator_function(_load, serialization=dump)


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(_BY_NAME[name])


def _load(stored: dict[str, Any]) -> object:
    return _adapter(stored["type"]).validate_python(stored)


def _dump(value: Variant) -> dict[str, Any]:
    name = type(value).__name__
    return {"type": name, **_adapter(name).dump_python(value, mode="json", exclude_defaults=True)}
