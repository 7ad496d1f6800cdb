"""Which names a statement binds, reads and imports, found without running it."""

import ast
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound_by(statement: ast.AST) -> set[str]:
    """The names that a statement assigns, or assigns into, in its own scope."""
    names = set()
    pending = [statement]
    while pending:
        node = pending.pop()
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, IMPORTS):
            names.update(alias.asname or alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.Assign):
            pending += node.targets
        elif isinstance(getattr(node, "ctx", None), ast.Store) and (name := root_name(node)):
            names.add(name)
        elif not isinstance(node, (ast.Expr, *SCOPES)):
            pending += ast.iter_child_nodes(node)
    return names


def root_name(node: ast.AST) -> str | None:
    """`a` in `a`, `a.b[0]` and `a.b(c)`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None


def used_by(statement: ast.AST) -> set[str]:
    """The top-level names that a statement may read, now or when its functions are called."""
    names = set()
    pending: list[tuple[ast.AST, frozenset[str]]] = [(statement, frozenset())]
    while pending:
        node, local = pending.pop()
        if isinstance(node, ast.Name) and node.id not in local:
            names.add(node.id)
        inner = local | _locals(node) if isinstance(node, (*FUNCTIONS, *SCOPES)) else local
        for child in ast.iter_child_nodes(node):
            # Defaults and decorators are evaluated outside the function.
            outside = isinstance(node, FUNCTIONS) and not isinstance(child, ast.stmt)
            pending.append((child, local if outside or isinstance(child, ast.arguments) else inner))
    return names


def _locals(scope: ast.AST) -> frozenset[str]:
    if not isinstance(scope, (*FUNCTIONS, ast.Lambda)):
        loops: list[ast.comprehension] = getattr(scope, "generators", [])
        return frozenset().union(*(bound_by(loop.target) for loop in loops))
    names = {node.arg for node in ast.walk(scope.args) if isinstance(node, ast.arg)}
    shared: set[str] = set()
    pending: list[ast.AST] = [] if isinstance(scope, ast.Lambda) else list(scope.body)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.Global):
            shared.update(node.names)
        elif isinstance(node, (*DEFINITIONS, *IMPORTS)):
            names |= bound_by(node)
        elif not isinstance(node, SCOPES):
            pending += ast.iter_child_nodes(node)
    return frozenset(names - shared)


def imported_by(statement: ast.AST) -> Iterator[str]:
    """The modules that a statement imports anywhere inside it. `from a import b` gives a, a.b."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names if alias.name != "*")


def is_stub(statement: ast.AST) -> bool:
    """Whether a definition is still as empty as the starter's."""
    match statement:
        case ast.FunctionDef(body=body) | ast.ClassDef(body=body):
            return all(map(is_stub, body))
        case ast.Pass() | ast.Expr(value=ast.Constant()) | ast.Return(value=None):
            return True
        case (
            ast.Assign(value=ast.Constant(value=value))
            | ast.Return(value=ast.Constant(value=value))
        ):
            return value is None or value is Ellipsis
        case ast.Raise(exc=error):
            return error is not None and root_name(error) == "NotImplementedError"
    return False
