"""Capitals in one MathML token: the product `RT`, or a name such as `COP`."""

import re

from glossator.readers.markup.trees import Element, text_of

_CAPITALS = re.compile(r"\b[A-Z]{2,3}\b")


def mark_products(article: Element) -> None:
    """A product's letters each stand alone somewhere, and it has no use as a name.

    It is marked as typesetters mark one, by italics.
    """
    alone = {text_of(element).strip() for element in article.iter("mi", "italic", "i", "em")}
    tokens = [
        (token, text)
        for token in article.iter("mi")
        if _CAPITALS.fullmatch(text := text_of(token).strip()) and alone.issuperset(text)
    ]
    if not tokens:
        return
    prose = " ".join(article.xpath(".//text()[not(ancestor::math or ancestor::tex-math)]"))
    names = {*_CAPITALS.findall(prose), *(text for token, text in tokens if _is_name(token))}
    for token, text in tokens:
        if text not in names and not token.get("mathvariant"):
            token.set("mathvariant", "italic")


def _is_name(token: Element) -> bool:
    """An author who writes out the multiplication signs beside it would write one inside too."""
    beside = (text_of(token.getprevious()), text_of(token.getnext()))
    return any(sign.strip() in ("·", "⋅", "∙", "×") for sign in beside) or _is_subject(token)


def _is_subject(token: Element) -> bool:
    """Whether the token, with any scripts, is a whole formula or its whole left side."""
    holders = "ancestor::*[not(self::mrow or self::mstyle or self::msub or self::semantics)][1]"
    if not token.xpath(f"{holders}[self::math]"):
        return False
    first = token.xpath("ancestor::math[1]/descendant::*[self::mi or self::mn or self::mo][1]")
    after = token.xpath("(ancestor-or-self::*[ancestor::math]/following-sibling::mo)[1]")
    return first == [token] and (not after or text_of(after[0]).strip() == "=")
