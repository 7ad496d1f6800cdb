"""Small changes to a right solution: an operator, a constant, a dropped term."""

import ast
from collections.abc import Iterator
from copy import copy

MAX_MUTANTS = 16
SWAPS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Pow: ast.Mult,
    ast.Lt: ast.Gt,
    ast.LtE: ast.Lt,
    ast.Gt: ast.Lt,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.And: ast.Or,
    ast.Or: ast.And,
}


def mutants(source: str, name: str) -> list[tuple[str, str]]:
    """Each mutant of the definition `name` in `source`: what was changed, and the whole source."""
    tree = ast.parse(source)
    found: dict[str, str] = {}
    for definition in (node for node in tree.body if getattr(node, "name", "") == name):
        for parent in ast.walk(definition):
            for field, value in ast.iter_fields(parent):
                for index, node in enumerate(value if isinstance(value, list) else [value]):
                    for changed in _changes(node):
                        edit = (
                            [*value[:index], changed, *value[index + 1 :]]
                            if node is not value
                            else changed
                        )
                        # A constant says little without the expression that it is in.
                        has_context = isinstance(node, ast.Constant) and isinstance(
                            parent, ast.expr | ast.Assign | ast.Return
                        )
                        before = ast.unparse(parent if has_context else node)
                        setattr(parent, field, edit)
                        after = ast.unparse(parent if has_context else changed)
                        found[ast.unparse(tree)] = f"{before}  ->  {after}"
                        setattr(parent, field, value)
    every = [(change, mutant) for mutant, change in found.items()]
    count = min(len(every), MAX_MUTANTS)
    return [every[i * len(every) // count] for i in range(count)]


def _changes(node: object) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in SWAPS:
            yield _with(node, op=SWAPS[type(op)]())
            if isinstance(node, ast.BinOp):
                yield node.left
        case ast.Compare(ops=[first, *others]) if type(first) in SWAPS:
            yield _with(node, ops=[SWAPS[type(first)](), *others])
        case ast.UnaryOp(op=ast.USub() | ast.Not(), operand=operand):
            yield operand
        case ast.Attribute(attr="T", value=value):
            yield value
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number) | float(number)):
            yield ast.Constant(number + 1)


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed
