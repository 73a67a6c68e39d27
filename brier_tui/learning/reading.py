"""Reading a typed answer to an exact rational. The field is also the learner's calculator."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

LONGEST_ANSWER = 80
UNDEFINED = "undefined"
_HIGHEST_POWER, _MOST_BITS = 12, 600

# A table, because Unicode normalisation would turn 0.25² into 0.252.
_PLAIN = str.maketrans(
    {
        **dict(
            zip("０１２３４５６７８９．，／－＋＊＾（）％", "0123456789.,/-+*^()%", strict=True)
        ),
        **dict(zip("−–—‐×·⋅∙÷⁄∕\xa0\u2009\u202f\u3000", "----****///    ", strict=True)),
    }
)
_POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_VULGAR = dict(
    zip(
        "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞⅒",
        map(
            Fraction,
            re.findall(r"\S+", "1/4 1/2 3/4 1/3 2/3 1/5 2/5 3/5 4/5 1/6 5/6 1/8 3/8 5/8 7/8 1/10"),
        ),
        strict=True,
    )
)
_NUMBER = r"[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+"
_TOKEN = re.compile(rf"{_NUMBER}|\*\*|\S")
_LONE_DECIMAL = re.compile(rf"[-+]? *(?P<number>{_NUMBER}) *(?P<percent>%?)")


class Unreadable(Exception):
    """Its message tells the learner why."""


class Reading(NamedTuple):
    """`places` is the precision of a lone decimal; `inexact` marks a calculation with decimals."""

    value: Fraction | None
    places: int | None = None
    inexact: bool = False


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = ["^" if token == "**" else token for token in _TOKEN.findall(text)][::-1]

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.peek() in wanted else ""

    def whole(self) -> Fraction:
        value = self.sum()
        if self.peek() == ")":
            raise Unreadable("There is a ) with no ( before it.")
        if self.tokens:
            raise self.unexpected()
        return value

    def unexpected(self) -> Unreadable:
        token = self.peek()
        if token in _VULGAR or re.fullmatch(_NUMBER, token):
            return Unreadable(f"Put a sign such as + or * before {token}.")
        if token in ("+", "-", "*", "/", "^", ")", "%"):
            return Unreadable(f"A number is missing before {token}.")
        if not token:
            return Unreadable("It stops short: a number is missing at the end.")
        return Unreadable(f"{token} has no meaning here. Use digits and . / + - * ^ ( ) %.")

    def sum(self) -> Fraction:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def product(self) -> Fraction:
        value = self.signed()
        while (sign := self.take("*", "/")) or self.peek() == "(":
            factor = self.signed()
            if sign == "/" and not factor:
                raise Unreadable("That divides by zero.")
            value = value / factor if sign == "/" else value * factor
        return value

    def signed(self) -> Fraction:
        if sign := self.take("+", "-"):
            return self.signed() * (1 if sign == "+" else -1)
        base = self.atom()
        if not self.take("^"):
            return base
        power = -self.atom() if self.take("-") else self.atom()
        if self.peek() == "^":
            raise Unreadable("A power of a power needs brackets.")
        if power.denominator != 1 or abs(power) > _HIGHEST_POWER:
            raise Unreadable(f"A power must be a whole number up to {_HIGHEST_POWER}.")
        if not base and power < 0:
            raise Unreadable("That divides by zero.")
        if max(abs(base.numerator), base.denominator).bit_length() * abs(power) > _MOST_BITS:
            raise Unreadable("That power is too large to be meant.")
        return base ** int(power)

    def atom(self) -> Fraction:
        token = self.peek()
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise self.unexpected() if self.tokens else Unreadable("A ( is never closed.")
        elif token in _VULGAR:
            value = _VULGAR[self.tokens.pop()]
        elif re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", token):
            thousands, decimal = token.replace(",", ""), token.replace(",", ".")
            raise Unreadable(f"{token} could be {thousands} or {decimal}. Type the one you mean.")
        elif re.fullmatch(_NUMBER, token):
            value = Fraction(self.tokens.pop().replace(",", "."))
        else:
            raise self.unexpected()
        return value / 100 if self.take("%") else value


@lru_cache(maxsize=64)
def read_answer(typed: str) -> Reading:
    if len(typed) > LONGEST_ANSWER:
        raise Unreadable(f"That is over {LONGEST_ANSWER} characters. Work part of it out first.")
    text = typed.translate(_PLAIN).strip()
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda run: f"^{run[0].translate(_POWERS)}", text)
    if not text:
        raise Unreadable("It is empty.")
    if text.lower() == UNDEFINED:
        return Reading(None)
    value = _Parser(text).whole()
    has_decimals = bool(re.search("[.,%]", text))
    if has_decimals and (lone := _LONE_DECIMAL.fullmatch(text)):
        decimals = lone["number"].replace(",", ".").partition(".")[2]
        return Reading(value, len(decimals) + 2 * len(lone["percent"]))
    return Reading(value, inexact=has_decimals)
