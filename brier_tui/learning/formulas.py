"""The formulas in lesson files: arithmetic on exact numbers and ledgers, and nothing else.

Python's parser reads them, but nothing is run: this module walks the tree and knows few nodes.
"""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from brier_tui.learning.ledger import Ledger
from brier_tui.learning.notation import fixed, written
from brier_tui.learning.quantities import QUANTITIES, Question
from brier_tui.learning.transforms import TRANSFORMS
from brier_tui.pages.text import Prose

LONGEST_FORMULA, _DEEPEST, _MOST_BITS = 400, 60, 4000
CONSTANTS = {"undefined": None, "true": Fraction(1), "false": Fraction(0)}
SLOT = re.compile(r"\{([^{}:]+)(?::([0-9%/.]))?\}")

Value = Fraction | Ledger | None
# A formula, or a ledger that was written out.
Source = str | Ledger

_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_ORDERINGS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class FormulaError(ValueError):
    """Its message says what is wrong, and what to write instead."""


@lru_cache(maxsize=1024)
def parse(formula: str) -> ast.expr:
    if len(formula) > LONGEST_FORMULA:
        raise FormulaError(
            f"a formula has over {LONGEST_FORMULA} characters; split it with [define]"
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(formula.strip().replace("^", "**"), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError(f"cannot read {formula!r}; check its signs and brackets") from None


@lru_cache(maxsize=256)
def names_in(formula: str) -> tuple[str, ...]:
    return tuple(sorted({n.id for n in ast.walk(parse(formula)) if isinstance(n, ast.Name)}))


@lru_cache(maxsize=256)
def _as_written(number: float) -> Fraction:
    return Fraction(number if isinstance(number, int) else repr(number))


class Scope:
    """The names that a formula can use. A bare quantity, such as `bs`, is that of `ledger`."""

    def __init__(self, names: Mapping[str, Source | Value], style: str = "fractions") -> None:
        self.names, self.style = names, style
        self._known: dict[str, Value] = {}
        self._depth = 0

    def value(self, source: Source | Value) -> Value:
        return self._evaluate(parse(source)) if isinstance(source, str) else source

    def number(self, formula: str) -> Fraction | None:
        return self._number(parse(formula))

    def ledger(self, source: Source = "ledger") -> Ledger:
        return self._ledger(parse(source)) if isinstance(source, str) else source

    def holds(self, formula: str) -> bool:
        return bool(self.number(formula))

    def question(self, formula: str) -> Question | None:
        """The quantity that a formula asks for, if it is nothing more than one."""
        node = parse(formula)
        callee = node.func if isinstance(node, ast.Call) else node
        name = getattr(callee, "attr", getattr(callee, "id", ""))
        if name not in QUANTITIES or not isinstance(callee, ast.Name | ast.Attribute):
            return None
        arguments = [self._number(arg) for arg in node.args] if isinstance(node, ast.Call) else []
        numbers = tuple(number for number in arguments if number is not None)
        if len(numbers) < len(arguments):
            return None
        return Question(name, self._subject(callee), numbers, self.ledger())

    def fill(self, template: str) -> Prose:
        """Text with its slots worked out: {bs}, {bs:3} to three places, {bs:%}, {bs:/}, {bs:.}."""
        return Prose(SLOT.sub(lambda slot: self._slot(slot[1], slot[2] or ""), template))

    def _slot(self, formula: str, form: str) -> str:
        value = self.number(formula)
        if value is not None and form.isdigit():
            return fixed(value, int(form))
        if value is not None and form == "%":
            return fixed(100 * value, 1).removesuffix(".0") + "%"
        return written(value, {"/": "fractions", ".": "decimals"}.get(form, self.style))

    def _number(self, node: ast.expr) -> Fraction | None:
        value = self._evaluate(node)
        if isinstance(value, Ledger):
            text = ast.unparse(node)
            raise FormulaError(f"{text} is a ledger; take a figure of it, such as {text}.bs")
        return value

    def _ledger(self, node: ast.expr) -> Ledger:
        value = self._evaluate(node)
        if not isinstance(value, Ledger):
            raise FormulaError(f"{ast.unparse(node)} is a number; name a ledger there")
        return value

    def _subject(self, node: ast.Name | ast.Attribute) -> Ledger:
        return self._ledger(node.value) if isinstance(node, ast.Attribute) else self.ledger()

    def _evaluate(self, node: ast.expr) -> Value:
        self._depth += 1
        try:
            if self._depth > _DEEPEST:
                raise FormulaError(
                    f"{ast.unparse(node)[:40]} is nested over {_DEEPEST} deep or defined by "
                    "itself; simplify it"
                )
            return self._walk(node)
        finally:
            self._depth -= 1

    def _walk(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=int() | float() as number) if abs(number) < 1e12:
                return _as_written(number)
            case ast.Name(id=name) if name in CONSTANTS:
                return CONSTANTS[name]
            case ast.Name(id=name) if name in self.names:
                if name not in self._known:
                    self._known[name] = self.value(self.names[name])
                return self._known[name]
            case ast.Name() | ast.Attribute():
                return self._member(node, [])
            case ast.Call(func=ast.Name() | ast.Attribute() as callee, args=args, keywords=[]):
                return self._member(callee, [self._evaluate(arg) for arg in args])
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                value = self._number(operand)
                return None if value is None else -value
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return Fraction(not self._number(operand))
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _ARITHMETIC:
                return _calculate(sign, self._number(left), self._number(right))
            case ast.BoolOp(op=joint, values=parts):
                combine = all if isinstance(joint, ast.And) else any
                return Fraction(combine(self._number(part) for part in parts))
            case ast.Compare(left=left, ops=signs, comparators=others):
                pairs = pairwise([self._number(part) for part in (left, *others)])
                return Fraction(
                    all(_compare(s, *pair) for s, pair in zip(signs, pairs, strict=True))
                )
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return self._evaluate(body if self._number(test) else otherwise)
        raise FormulaError(
            f"{ast.unparse(node)[:40]} is not allowed; use numbers, names and + - * / ^"
        )

    def _member(self, node: ast.Name | ast.Attribute, arguments: list[Value]) -> Value:
        name = node.attr if isinstance(node, ast.Attribute) else node.id
        needs_ledger = isinstance(node, ast.Attribute) or name not in _WITHOUT_LEDGER
        ledger = self._subject(node) if needs_ledger else Ledger()
        function = QUANTITIES.get(name) or TRANSFORMS.get(name)
        if function is None:
            if members := tuple(group for group in ledger.issued if group.name == name):
                return Ledger(members)
            if len(name) == 1 and name in "ABCD":  # a group that the learner has yet to add
                return Ledger()
            raise FormulaError(f"{name} is not known; define it, or use a dial, group or quantity")
        if any(each is None for each in arguments):
            return None
        if any(isinstance(each, Ledger) != (name in _TAKE_LEDGERS) for each in arguments):
            raise FormulaError(f"{name} was given the wrong kind of value; see its documentation")
        try:
            return function(ledger, *arguments)
        except TypeError:
            raise FormulaError(
                f"{name} does not take {len(arguments)} values; correct them"
            ) from None
        except ValueError as error:
            raise FormulaError(f"in {name}, {error}") from None


_WITHOUT_LEDGER = ("loss", "expected_loss", "skill_of", "tally", "abs", "min", "max")
_TAKE_LEDGERS = ("issued_by", "plus")


def _calculate(
    sign: ast.operator, left: Fraction | None, right: Fraction | None
) -> Fraction | None:
    if left is None or right is None or (isinstance(sign, ast.Div) and not right):
        return None
    if isinstance(sign, ast.Pow) and (right.denominator != 1 or not 0 <= right <= 12):
        raise FormulaError("a power must be a whole number from 0 to 12")
    result: Fraction = _ARITHMETIC[type(sign)](left, right)
    above, below = result.as_integer_ratio()
    if abs(above) > 10**15 * below or below.bit_length() > _MOST_BITS:
        raise FormulaError("a formula's value is too large to be meant; check its powers")
    return result


def _compare(sign: ast.cmpop, left: Fraction | None, right: Fraction | None) -> bool:
    if isinstance(sign, ast.Eq | ast.NotEq):
        return (left == right) == isinstance(sign, ast.Eq)
    if type(sign) not in _ORDERINGS:
        raise FormulaError("compare with == != < <= > or >=")
    return left is not None and right is not None and _ORDERINGS[type(sign)](left, right)
