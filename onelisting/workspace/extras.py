"""Says which extra to install when a feature's libraries are missing."""

from importlib.util import find_spec

from onelisting.workspace.errors import UserError

MODULES = {
    "fetch": ("dlt", "protego", "sqlalchemy"),
    "photos": ("dlt", "protego", "imagehash"),
    "meaning": ("ctranslate2", "huggingface_hub", "safetensors", "tokenizers"),
    "push": ("dlt", "pg8000", "sqlalchemy"),
    "spark": ("pyspark", "dbt.adapters.spark"),
}


def missing_modules(extra: str) -> list[str]:
    return [module for module in MODULES[extra] if find_spec(module) is None]


def require_extra(extra: str) -> None:
    if missing := missing_modules(extra):
        raise UserError(
            f"The '{extra}' extra is not installed (missing: {', '.join(missing)}). "
            f"In your copy of onelisting, run: pip install '.[{extra}]'"
        )
