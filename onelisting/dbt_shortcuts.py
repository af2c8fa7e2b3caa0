"""Spares dbt the work that it repeats or throws away, which is over a third of a small run.

Every change to dbt's internals is here or in `templates`, and none changes a result: plain `dbt build` runs without
them. Import this before dbt.
"""

import gc
import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from mashumaro.core.meta import helpers
from mashumaro.core.meta.code import builder


@contextmanager
def lasting_objects() -> Iterator[None]:
    """What the block makes will stay, so the garbage collector need not search it, now or later."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


def _remember_generated_code() -> None:
    """Importing dbt compiles the same few methods for each of its hundreds of classes."""
    compiled = cache(lambda source: compile(source, "<string>", "exec"))
    builder.exec = lambda source, *scopes: exec(compiled(source), *scopes)  # type: ignore[attr-defined]
    helpers.is_dataclass_dict_mixin = cache(helpers.is_dataclass_dict_mixin)  # type: ignore[assignment]


def _leave_defaults_out_of_schemas() -> None:
    """A class is compiled to spell each default in dbt's JSON schemas, though validation never reads one."""
    from mashumaro.jsonschema import schema

    schema._default = lambda *_, **__: None


def _trust_made_nodes() -> None:
    """dbt validates each node that it has made itself. What people write, YAML and configs, is still validated."""
    from dbt.contracts.graph.nodes import ParsedNode

    ParsedNode.validate = classmethod(lambda *_: None)  # type: ignore[assignment,method-assign]


def _name_flags_without_the_stack() -> None:
    """Each flag of an adapter reads the source of the whole call stack, to word a warning."""
    from dbt_common.behavior_flags import BehaviorFlagRendered

    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt.adapters")  # type: ignore[method-assign]


def _add_macros_at_once() -> None:
    """Each of a node's three contexts searches five namespaces for each of some 700 macros."""
    from dbt.context.macros import MacroNamespace
    from dbt.context.manifest import ManifestContext

    one_by_one = ManifestContext.to_dict

    def at_once(context: ManifestContext) -> dict[str, Any]:
        if type(context.namespace) is not MacroNamespace:
            return one_by_one(context)
        names = super(ManifestContext, context).to_dict()
        for macros in reversed(list(context.namespace._search_order())):
            names.update(macros)
        return names

    ManifestContext.to_dict = at_once  # type: ignore[assignment,method-assign]


def _bind_macros_at_once() -> None:
    """Each context also binds every macro to itself, through six calls for each."""
    from dbt.clients.jinja import MacroGenerator
    from dbt.context.macros import MacroNamespaceBuilder

    class Bound(MacroGenerator):
        def __init__(self, macro: Any, context: Any, node: Any, stack: Any) -> None:
            self.macro, self.context, self.node, self.stack = macro, context, node, stack

    def add_package(builder: MacroNamespaceBuilder, macros: Any, ctx: dict[str, Any]) -> None:
        node, stack = builder.node, builder.thread_ctx
        bound: dict[str, Any] = {macro.name: Bound(macro, ctx, node, stack) for macro in macros}
        for package in {macro.package_name for macro in macros}:
            if package in builder.internal_package_names:
                builder.internal_packages[package] = bound
                continue
            builder.packages[package] = bound
            if package in (builder.search_package, builder.root_package):
                (builder.locals if package == builder.search_package else builder.globals).update(bound)

    MacroNamespaceBuilder.add_macros = add_package  # type: ignore[assignment,method-assign]


def _share_date_patterns() -> None:
    """The table that holds each statement's result compiles the patterns of two date parsers."""
    import parsedatetime

    parsedatetime.Constants = cache(parsedatetime.Constants)


@contextmanager
def without_debug_events() -> Iterator[None]:
    """dbt builds a message for every event before it asks whether any log wants it."""
    from dbt_common.events.base_types import BaseEvent, EventLevel
    from dbt_common.events.event_manager import EventManager

    fire, build = EventManager.fire_event, BaseEvent.__init__
    most_frequent = {"SQLQuery", "SQLQueryStatus", "ConnectionUsed", "NodeStart", "NodeCompiling", "NodeExecuting"}
    most_frequent |= {"NodeFinished", "WritingInjectedSQLForNode", "ConnectionReused", "ConnectionClosed"}

    def build_unless_frequent(event: BaseEvent, *arguments: Any, **fields: Any) -> None:
        if type(event).__name__ not in most_frequent:
            build(event, *arguments, **fields)

    def fire_unless_debug(manager: EventManager, e: Any, level: Any = None, *arguments: Any, **options: Any) -> None:
        # On Spark, a macro asks for a step by logging it.
        if (level or e.level_tag()) != EventLevel.DEBUG or type(e).__name__ == "JinjaLogDebug":
            fire(manager, e, level, *arguments, **options)

    EventManager.fire_event, BaseEvent.__init__ = fire_unless_debug, build_unless_frequent  # type: ignore[assignment,method-assign]
    try:
        yield
    finally:
        EventManager.fire_event, BaseEvent.__init__ = fire, build  # type: ignore[method-assign]


with lasting_objects():
    _remember_generated_code()
    _leave_defaults_out_of_schemas()
    importlib.import_module("onelisting.templates").remember_templates()
    importlib.import_module("dbt.cli.main")
    _trust_made_nodes()
    _name_flags_without_the_stack()
    _add_macros_at_once()
    _bind_macros_at_once()
    _share_date_patterns()
