"""Facts about a cell's code, found without running it."""

import ast
import symtable
from functools import lru_cache

from IPython.core.inputtransformer2 import TransformerManager

CELLS_KEPT = 500  # each cell is asked about many times, and most are the same in every paper


class _WithoutRemarks(ast.NodeTransformer):
    """A string on a line of its own does nothing, so it is a comment too."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        is_text = isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
        return ast.Pass() if is_text else node


def _parse(source: str) -> ast.Module:
    """A cell that is not valid Python cannot run, so it counts as empty."""
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except (SyntaxError, ValueError):
        return ast.parse("")


@lru_cache(CELLS_KEPT)
def without_comments(source: str) -> str:
    return ast.unparse(_WithoutRemarks().visit(_parse(source)))


@lru_cache(CELLS_KEPT)
def _top_scope(source: str) -> symtable.SymbolTable:
    try:
        return symtable.symtable(without_comments(source), "cell", "exec")
    except SyntaxError:  # it parses, but Python would still refuse to run it
        return symtable.symtable("", "cell", "exec")


def names_read(source: str) -> set[str]:
    """The notebook's names that the cell uses. A function's own variables are not among them."""
    scopes = [_top_scope(source)]
    for scope in scopes:  # the list grows as functions are found
        scopes += scope.get_children()
    symbols = (symbol for scope in scopes for symbol in scope.get_symbols())
    return {s.get_name() for s in symbols if s.is_referenced() and s.is_global()}


def names_set(source: str) -> set[str]:
    """The notebook's variables and functions that the cell defines, apart from its imports."""
    return {s.get_name() for s in _top_scope(source).get_symbols() if s.is_assigned()}


def has_typed_numbers(source: str, variables: set[str]) -> bool:
    """Whether it sets one of `variables` to decimals, with nothing of the notebook's in them."""
    for line in _parse(source).body:
        if isinstance(line, ast.Assign) and variables & names_set(ast.unparse(line)):
            values = [node.value for node in ast.walk(line) if isinstance(node, ast.Constant)]
            has_decimals = any(isinstance(value, float) for value in values)
            if has_decimals and names_read(ast.unparse(line)) <= {"np", "pd"}:
                return True
    return False
