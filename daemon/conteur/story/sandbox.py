"""Jinja's sandbox, with every step of a template charged to its budget."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from types import BuiltinMethodType, FunctionType
from typing import Any, cast

from jinja2 import BaseLoader, StrictUndefined, Template, nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace
from jinja2.visitor import NodeTransformer
from pydantic import BaseModel

from conteur.story import budget

# They pad or lay out, which a board would undo, and one call can fill the memory. `random` would defy the seed.
_FILTERS_LEFT_OUT = {"center", "indent", "wordwrap", "pprint", "tojson", "urlize", "xmlattr", "striptags", "random"}
_METHODS_LEFT_OUT = {
    *("center", "ljust", "rjust", "zfill", "expandtabs", "translate", "format_map", "encode", "to_bytes"),
    *("from_file", "no_cache", "clear_cache"),
}
_JINJAS_OWN_ARGUMENTS = ("_loop_vars", "_block_vars")
_NAMED_ARGUMENTS = {"replace": ("old", "new"), "join": ("d",)}


class _Namespace(Namespace):
    def __repr__(self) -> str:
        """Not what it holds, which can grow after it was weighed."""
        return "<namespace>"


class _Charging(NodeTransformer):
    """Covers what the sandbox has no hook for."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node, *args, **kwargs)
        if isinstance(node, nodes.For):
            node.iter = _through("_counted", cast(nodes.Expr, node.iter))
        elif isinstance(node, nodes.Output | nodes.Concat):
            node.nodes = [_through("_weighed", each) for each in node.nodes]
        elif isinstance(node, nodes.Operand) and not isinstance(node.expr, nodes.Const):
            node.expr = _through("_weighed", node.expr)
        if isinstance(node, nodes.Expr) and _makes_a_value(node):
            return _through("_weighed", node)
        return node


def _makes_a_value(node: nodes.Expr) -> bool:
    if isinstance(node, nodes.Getitem):
        return isinstance(node.arg, nodes.Slice)
    return isinstance(node, nodes.Concat | nodes.List | nodes.Dict | nodes.Tuple) and not _is_a_target(node)


def _is_a_target(node: nodes.Expr) -> bool:
    return getattr(node, "ctx", "load") != "load"


def _through(name: str, node: nodes.Expr) -> nodes.Expr:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno, environment=node.environment)


class _ChargingGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(_Charging().visit(node), frame)


def _charged(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    # Jinja hands some filters its own context first.
    skipped = int(hasattr(function, "jinja_pass_arg"))

    @wraps(function)
    def charged(*args: Any, **kwargs: Any) -> Any:
        given = [budget.weighed(each) for each in args[skipped:]]
        if name == "join":
            given[0] = budget.weighed(list(given[0]))
        kwargs = {key: budget.weighed(each) for key, each in kwargs.items()}
        named = [kwargs[key] for key in _NAMED_ARGUMENTS.get(name, kwargs) if key in kwargs]
        budget.foresee_call(name, given + named)
        return budget.weighed(function(*args[:skipped], *given, **kwargs))

    return charged


class Sandbox(ImmutableSandboxedEnvironment):
    code_generator_class = _ChargingGenerator
    intercepted_binops = frozenset({"+", "*", "**", "%"})

    def __init__(
        self, loader: BaseLoader, filters: dict[str, Callable[..., str]], extensions: Sequence[type[Extension]]
    ) -> None:
        super().__init__(
            loader=loader,
            extensions=extensions,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,
        )
        kept = {name: each for name, each in (self.filters | filters).items() if name not in _FILTERS_LEFT_OUT}
        self.filters = {name: _charged(name, each) for name, each in kept.items()}
        # Asking for the context keeps Jinja from working them out once and for all as it compiles.
        self.filters["_weighed"] = pass_context(lambda _, value: budget.weighed(value))
        self.filters["_counted"] = pass_context(lambda _, items: budget.counted(items))
        self.globals = {"range": self.globals["range"], "dict": dict, "namespace": _Namespace}

    def concat(self, pieces: Iterable[str]) -> str:
        pieces = list(pieces)
        budget.allow_text(sum(map(len, pieces)))
        return "".join(pieces)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if attr in _METHODS_LEFT_OUT and callable(value):
            return False
        # House options are pydantic models, whose own methods can read files.
        if isinstance(obj, BaseModel) and hasattr(BaseModel, attr):
            return False
        return super().is_safe_attribute(obj, attr, value)

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:
        budget.spend(10 * budget.STEP)
        given = [budget.weighed(each) for each in args]
        named = {key: budget.weighed(each) for key, each in kwargs.items() if key not in _JINJAS_OWN_ARGUMENTS}
        # The sandbox wraps `str.format`.
        method = getattr(__obj, "__wrapped__", __obj) if isinstance(__obj, FunctionType) else __obj
        if isinstance(method, BuiltinMethodType) and isinstance(text := method.__self__, str):
            budget.weighed(text)
            if method.__name__ == "join" and given:
                given[0] = budget.weighed(list(given[0]))
                budget.foresee_call("join", [given[0], text])
            else:
                budget.foresee_call(method.__name__, [text, *given, *named.values()])
        elif isinstance(__obj, LoopContext):
            given = [budget.counted(each) for each in given]
        return budget.weighed(super().call(__context, __obj, *given, **kwargs | named))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        budget.foresee_operation(operator, budget.weighed(left), budget.weighed(right))
        return budget.weighed(super().call_binop(context, operator, left, right))

    def _load_template(self, name: str, globals: Any) -> Template:
        budget.spend(100 * budget.STEP)
        return super()._load_template(name, globals)
