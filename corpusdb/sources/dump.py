"""MediaWiki dumps: which wiki a file is from, and its pages as entries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from corpusdb.sources.dump_xml import DumpParser, Page, Site
from corpusdb.sources.files import File, digest
from corpusdb.sources.options import ReadOptions
from corpusdb.sources.records import Article, Reason, Skipped, Source
from corpusdb.sources.wikitext.page import Wiki, parse_page, read_template_rules
from corpusdb.text.detect import detect_language
from corpusdb.text.language import language_code

# `pl.wikipedia.org` is the database `plwiki`, and `en.wiktionary.org` is `enwiktionary`.
_WIKIMEDIA_HOST = re.compile(
    r"([a-z-]+)\.(?:(wiki)[pm]edia|"
    r"(wiktionary|wiki(?:books|news|quote|source|versity|voyage)))\.org"
)
_PAGE_URL = re.compile(r"(?:\w+:)?//(?:www\.)?([^/?#]+)(.*?)(?:/wiki/|/index\.php|/[^/]*$|$)")
_PAGES_TO_DETECT = 50


class PageEntry(NamedTuple):
    key: str
    revision: int | str
    title: str
    namespace: int | None
    redirect: str | None
    text: str
    reason: Reason | None
    wiki: Wiki
    """One object for all pages, so a pickled batch holds it once."""

    @property
    def size(self) -> int:
        return len(self.text)

    def parse(self) -> Article | Skipped:
        if self.reason:
            return Skipped(self.title, self.reason, self.text or None)
        return parse_page(self.wiki, self.title, self.text, self.namespace, self.redirect)


@dataclass(frozen=True)
class Dump:
    """A MediaWiki XML dump or Special:Export file."""

    def recognizes(self, file: File) -> bool:
        return file.root_element() == "mediawiki"

    def read(self, file: File, options: ReadOptions) -> Source:
        rules = read_template_rules(options.templates) if options.templates else ""
        parser = DumpParser(file)
        site = parser.site
        language = options.language or _site_language(site) or _detected_language(parser)
        wiki = Wiki(language, tuple(site.namespaces), options.foreign_titles, rules)
        name = _wiki_name(site)
        # Page 1 of one nameless wiki in a pipe is not page 1 of the next.
        by_title = not name and not file.on_disk
        entries = _entries(parser.pages(), wiki, by_title)
        return Source(name or file.name, entries, unique_titles=True)


def _entries(pages: Iterator[Page], wiki: Wiki, by_title: bool) -> Iterator[PageEntry]:
    for key, revision, title, namespace, redirect, text, reason in pages:
        yield PageEntry(
            title if by_title else key,
            digest(title, namespace, redirect, text) if revision is None else revision,
            title,
            namespace,
            redirect,
            text,
            reason,
            wiki,
        )


def _wiki_name(site: Site) -> str:
    """Old dumps have no `<dbname>`, so it is worked out from the main page's address."""
    if site.dbname or not (url := _PAGE_URL.match(site.base)):
        return site.dbname
    if host := _WIKIMEDIA_HOST.fullmatch(url[1].lower()):
        return host[1].replace("-", "_") + (host[2] or host[3])
    return url[1].lower() + url[2]


def _site_language(site: Site) -> str:
    if site.language:
        return language_code(site.language)
    found = re.match(r"([a-z]{2,3})(?:_\w+)?wi(?:ki|ktionary)", _wiki_name(site))
    return found[1] if found else ""


def _detected_language(parser: DumpParser) -> str:
    pages = parser.first_pages(_PAGES_TO_DETECT)
    return detect_language(" ".join(page.text for page in pages if not page.reason))
