"""The text that a reader of an HTML page sees, as paragraphs of weighted pieces."""

import re
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from corpusdb.sources.options import WEIGHT_LIMIT
from corpusdb.text.words import clean

DEPTH_LIMIT = 5_000

_HEADINGS = {f"h{depth}": depth for depth in range(1, 7)}
_UNSEEN = frozenset(
    [
        "script",
        "style",
        "template",
        "noscript",
        "iframe",
        "noframes",
        "noembed",
        "svg",
        "math",
        "canvas",
        "select",
        "datalist",
        "rt",
        "rp",
        "audio",
        "video",
    ]
)
_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "caption",
        "center",
        "details",
        "dialog",
        "dir",
        "div",
        "dl",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "header",
        "hgroup",
        "hr",
        "legend",
        "main",
        "menu",
        "nav",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "textarea",
        "tr",
        "ul",
    ]
).union(_HEADINGS)
_OWN_SENTENCE = frozenset(["button", "dd", "dt", "li", "td", "th"])
_DISPLAY_NONE = re.compile(r"display\s*:\s*none", re.I)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")

_TAG = re.compile(
    r"<!--.*?(?:-->|$)|<(script|style)\b.*?(?:</\1|$)|<(/?)([a-z][^\s/<>]*+)([^<>]*+)", re.I | re.S
)
# To an HTML parser these would stay open, and hide the rest of the page.
_EMPTY_IN_XHTML = re.compile(
    r"<(?:script|style|title|textarea|iframe)\b[^<>]*+(?<=[\s\"'a-z]/)>", re.I
)
_NEEDS_NO_END = frozenset(
    [
        "area",
        "base",
        "br",
        "col",
        "embed",
        "hr",
        "img",
        "input",
        "link",
        "meta",
        "param",
        "source",
        "track",
        "wbr",
        "a",
        "dd",
        "dt",
        "li",
        "option",
        "p",
        "rp",
        "rt",
        "td",
        "th",
        "tr",
    ]
)
_FORMATTING = frozenset(
    ["b", "big", "code", "em", "font", "i", "s", "small", "strike", "strong", "tt", "u"]
)
_NEVER_EMPTY = _BLOCKS | _FORMATTING
_REOPENED_LIMIT = 1_000_000

Run = list[tuple[str, float]]
"""Pieces of text with their weights. No sentence goes past the end of a run."""


class _Context(NamedTuple):
    """What the open elements make of the text inside them."""

    weight: float = 1.0
    heading: int = 0
    preformatted: bool = False


class Outline:
    """Parses a page as a browser does."""

    def __init__(self, html: str, weights: dict[str, float]) -> None:
        from selectolax.lexbor import LexborHTMLParser

        self.title = ""
        self.metadata: dict[str, str] = {}
        self.blocks: list[tuple[int, list[Run]]] = [(0, [[]])]
        """Each paragraph's heading depth, or 0, and its runs."""
        self._weights = weights
        self._open: list[_Context] = [_Context()]
        self._images: list[Run] = []
        self._after_break = False
        self._walk(LexborHTMLParser(_EMPTY_IN_XHTML.sub("", html)).root)
        self._end_paragraph()

    def _walk(self, root: Any) -> None:
        pending = [root]  # Nodes to enter, and the names of tags to leave.
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                self._open.pop()
                self._boundary(node)
            elif node.tag == "-text":
                self._text(node.text_content or "")
            elif node.tag == "title":
                self.title = self.title or clean(node.text())
            elif node.tag and node.tag[0].isalpha():
                attributes = {name: value or "" for name, value in node.attributes.items()}
                if not _is_unseen(node.tag, attributes):
                    self._enter(node.tag, attributes)
                    pending += [node.tag, *reversed(list(node.iter(include_text=True)))]

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        outer = self._open[-1]
        inner = _Context(
            min(outer.weight * self._weights.get(tag, 1.0), WEIGHT_LIMIT),
            _HEADINGS.get(tag, outer.heading),
            outer.preformatted or tag == "pre",
        )
        self._open.append(inner)
        self._boundary(tag)
        if tag == "br":
            self._line_break()
        elif tag == "img":
            texts = dict.fromkeys(clean(attributes.get(name, "")) for name in ("alt", "title"))
            self._images += [[(text, inner.weight)] for text in texts]
        elif tag == "meta":
            name = attributes.get("name") or attributes.get("http-equiv") or ""
            self.metadata.setdefault(name.strip().lower(), attributes.get("content", ""))
        elif tag in ("html", "body") and (
            lang := attributes.get("lang", attributes.get("xml:lang"))
        ):
            self.metadata.setdefault("lang", lang)

    def _text(self, text: str) -> None:
        context = self._open[-1]
        self._after_break = self._after_break and text.isspace()
        for number, piece in enumerate(_BLANK_LINE.split(text) if context.preformatted else [text]):
            if number:
                self._end_paragraph()
            self.blocks[-1][1][-1].append((piece, context.weight))

    def _line_break(self) -> None:
        if self._after_break and not self._open[-1].heading:
            self._end_paragraph()
        self._text(" ")
        self._after_break = True

    def _boundary(self, tag: str) -> None:
        if tag in _HEADINGS or (tag in _BLOCKS and not self._open[-1].heading):
            self._end_paragraph()
        elif tag in _OWN_SENTENCE or tag in _BLOCKS:
            self._end_run()

    def _end_run(self) -> None:
        # An image's text follows the sentence that it stood in, so as not to break it.
        self.blocks[-1][1].extend([*self._images, []])
        self._images = []

    def _end_paragraph(self) -> None:
        self._end_run()
        self.blocks.append((self._open[-1].heading, [[]]))


def _is_unseen(tag: str, attributes: dict[str, str]) -> bool:
    if tag in ("html", "body"):
        return False  # Pages hide themselves until a script has run.
    hidden = attributes.get("hidden", "until-found") != "until-found"
    return tag in _UNSEEN or hidden or bool(_DISPLAY_NONE.search(attributes.get("style", "")))


def nests_too_deeply(html: str) -> bool:
    """An estimate made before parsing, since the parser's work grows with depth times length."""
    unclosed: defaultdict[str, list[str]] = defaultdict(list)
    # Every block reopens each kind of formatting element that was left unclosed before it.
    formatting: Counter[tuple[str, str]] = Counter()
    depth = reopened = 0
    for _, closing, name, attributes in map(re.Match.groups, _TAG.finditer(html)):
        name = (name or "").lower()
        reopened += max(len(formatting) - 10, 0)
        if not name or name in _NEEDS_NO_END:
            pass
        elif closing and unclosed[name]:
            depth -= 1
            kind = (name, unclosed[name].pop())
            formatting[kind] -= 1
            if formatting[kind] <= 0:
                del formatting[kind]
        elif not closing and (not attributes.endswith("/") or name in _NEVER_EMPTY):
            depth += 1
            unclosed[name].append(attributes)
            if name in _FORMATTING:
                formatting[name, attributes] += 1
        if depth > DEPTH_LIMIT or reopened > _REOPENED_LIMIT:
            return True
    return False
