"""Tokens read one by one, with the ways in which commands take their arguments."""

import re
from collections.abc import Callable, Iterable, Iterator

from glossator.readers.latex.tokens import Token, Tokens, source_of

MAX_DELIMITED = 2_000
"""Tokens searched for the end of an argument such as `[...]`."""

_AMOUNT = re.compile(
    r"\s*(?:=|to|by)?\s*(?:(?:plus|minus)?\s*[-+]?\s*(?:\d+\.?\d*|\.\d+)\s*"
    r"(?:(?:true)?(?:pt|mm|cm|in|ex|em|bp|pc|sp|mu|zw|zh|fil+)\s*|(?=\s*$)))*"
)


class Stream:
    """Works both on flat tokens and on the parser's, whose groups have bodies."""

    def __init__(self, tokens: Tokens, unclosed: Callable[[Token], None] | None = None) -> None:
        self.stack = list(reversed(tokens))
        self._unclosed = unclosed

    def __iter__(self) -> Iterator[Token]:
        while self.stack:
            yield self.stack.pop()

    def push(self, tokens: Tokens) -> None:
        self.stack.extend(reversed(tokens))

    def peek(self) -> Token | None:
        """The next token that is not white space."""
        for token in reversed(self.stack):
            if token.kind != "space":
                return token
        return None

    def at_group(self) -> bool:
        return (token := self.peek()) is not None and token.kind in ("{", "group")

    def take(self, text: str) -> bool:
        """Pass over `text` if it comes next, after any white space."""
        token = self.peek()
        if token is None:
            return False
        typed = token.text.lstrip()
        if not (typed.startswith(text) if token.kind == "text" else typed == text):
            return False
        self._pop_visible()
        self._push_text(typed[len(text) :], token)
        return True

    def single(self) -> Token | None:
        """The next command, character or brace."""
        token = self.peek()
        if token is None:
            return None
        self._pop_visible()
        if token.kind != "text":
            return token
        text = token.text.lstrip(" \t")
        self._push_text(text[1:], token)
        return Token("text", text[:1], token.place)

    def argument(self) -> Tokens:
        token = self.peek()
        if token is None or token.kind in ("}", "par", "&") or not (token := self.single()):
            return ()
        if token.kind == "{":
            return self._rest_of_group(token)
        return token.body if token.kind == "group" else [token]

    def word(self) -> str:
        return source_of(self.argument())

    def optional(self, opening: str = "[", closing: str = "]") -> Tokens | None:
        token = self.peek()
        if token is None or not self.take(opening):
            return None
        found = self.until(closing)
        if found is None:
            self._push_text(opening, token)
        return found

    def skip(self, signature: str) -> None:
        """Pass over arguments: `m` mandatory; if there, `s` a star, `o` [], `p` () and `g` {}."""
        for letter in signature:
            if letter == "s":
                self.take("*")
            elif letter == "m" or (letter == "g" and self.at_group()):
                self.argument()
            elif letter != "g":
                self.optional(*("()" if letter == "p" else "[]"))

    def skip_options(self) -> None:
        """Pass over a star and `[...]` only if they come at once: after a space they are text."""
        if self.stack and self.stack[-1].text[:1] in ("[", "*"):
            self.skip("so")

    def skip_amount(self) -> None:
        """Pass over what follows `\\vskip` or `\\parindent`, such as `=2pt plus 1pt`."""
        if self.stack and (token := self.stack[-1]).kind == "text":
            self.stack.pop()
            rest = _AMOUNT.sub("", token.text, count=1)
            self._push_text(rest if len(rest) < len(token.text.lstrip()) else token.text, token)

    def until(self, stop: str) -> Tokens | None:
        """What comes before `stop` in this paragraph and group, or None with nothing read."""
        depth = 0
        for count, token in zip(range(MAX_DELIMITED), reversed(self.stack), strict=False):
            depth += (token.kind == "{") - (token.kind == "}")
            if depth < 0 or (token.kind == "par" and not depth):
                break
            if not depth and (stop in token.text if token.kind == "text" else stop == token.text):
                found = [self.stack.pop() for _ in range(count)]
                before, _, after = self.stack.pop().text.partition(stop)
                self._push_text(after, token)
                return [*found, Token("text", before, token.place)] if before else found
        return None

    def _rest_of_group(self, opening: Token) -> Tokens:
        found: list[Token] = []
        depth = 1
        while self.stack:
            token = self.stack.pop()
            depth += (token.kind == "{") - (token.kind == "}")
            if not depth:
                return found
            found.append(token)
        if self._unclosed:
            self._unclosed(opening)
        found, rest = first_paragraph(found)
        self.push(rest)
        return found

    def _pop_visible(self) -> None:
        while self.stack.pop().kind == "space":
            pass

    def _push_text(self, text: str, like: Token) -> None:
        if text:
            self.stack.append(Token("text" if text.strip(" \t") else "space", text, like.place))


def first_paragraph(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens before the first blank line, and the rest."""
    end = next((at for at, token in enumerate(tokens) if token.kind == "par"), len(tokens))
    return tokens[:end], tokens[end:]


def visible(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.kind not in ("space", "par")]


def split_at(tokens: Iterable[Token], mark: str) -> list[list[Token]]:
    """Parsed tokens cut at a character or command that stands outside all groups."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "text" and mark in token.text:
            first, *rest = (Token("text", text, token.place) for text in token.text.split(mark))
            parts[-1].append(first)
            parts += [[one] for one in rest]
        elif token.text == mark and token.kind != "literal":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def key_values(tokens: Tokens) -> dict[str, Tokens]:
    """Parsed `key={value}, ...`."""
    values: dict[str, Tokens] = {}
    for part in split_at(tokens, ","):
        stream = Stream([token for token in part if token.kind != "par"])
        if key := stream.until("="):
            value = stream.stack[::-1]
            solid = [token for token in value if token.body or token.text.strip()]
            alone = len(solid) == 1 and solid[0].kind == "group"
            values[source_of(key)] = solid[0].body if alone else value
    return values
