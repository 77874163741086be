"""The figures about pages, lengths, terms and variance."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from corpusdb.errors import CorpusError
from corpusdb.report.figure import BLUE, INK, MUTED, PALE, RUST, Figure, shortened
from corpusdb.report.subject import Subject
from corpusdb.report.vocabulary import vocabulary_steps
from corpusdb.table import Table
from corpusdb.text.filters.stoplist import shipped_stop_words

_BINS = 40
_CURVE_POINTS = 300
_LEADING_TERMS = 15
_TERMS_READ = 2000  # More than a stop list holds.
_THOUSANDS = "{x:,.0f}"


def pages(subject: Subject) -> Figure:
    """The paper's figure 3."""
    kept = subject.size.articles
    rows = [("article", kept), *subject.rows("info/skipped")]
    total = sum(count for _, count in rows)
    bars = [
        (fate.capitalize(), count, f"{count:,}  ({_share(count, total)})") for fate, count in rows
    ]
    caption = f"Pages read: {total:,}. Kept as articles: {_share(kept, total)}."
    data = Table(["fate", "pages"], rows)
    return _bar_figure("What became of each page", caption, data, bars, stressed=[0])


def lengths(subject: Subject) -> Figure:
    """The paper's figure 2, or lengths in words where there is no matrix to count terms in."""
    if subject.has("matrix"):
        level, unit = subject.matrix.recipe.level, "distinct terms after denoising"
        rows = subject.rows("report/document_lengths", matrix=subject.matrix.id)
    else:
        level, unit, rows = "article", "words", subject.rows("report/article_lengths")
    if not rows:
        build = subject.database.command("build", "SOURCE")
        raise CorpusError(f"The corpus holds no article. Add some with: {build}")
    values, counts = np.array(list(map(tuple, rows)), np.int64).T
    median, usual = np.quantile(values, [0.5, 0.99], weights=counts, method="inverted_cdf")
    # A few giants would squeeze all the rest into one bar, so they share the last.
    width = int(usual) // _BINS + 1
    last = int(usual) // width + 1
    heights = np.bincount(np.minimum(values // width, last), counts).astype(np.int64)
    starts = np.arange(len(heights)) * width
    ends = np.append(starts[1:] - 1, values[-1])

    def draw(axes: Axes) -> None:
        colours = [PALE if place == last else BLUE for place in range(len(heights))]
        axes.bar(starts + (width - 1) / 2, heights, 0.86 * width, color=colours)
        axes.axvline(median, color=RUST, linewidth=1.2)
        place = axes.get_xaxis_transform()
        axes.text(median, 1.02, f"median {median:,}", color=RUST, ha="center", transform=place)
        axes.set(xlabel=unit.capitalize(), ylabel=f"{level.capitalize()}s")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(_THOUSANDS)
        axes.grid(axis="y")

    caption = f"In {unit}. The median is {median:,} and the longest has {values[-1]:,}."
    if len(heights) > last:
        caption += f" The pale bar holds all from {starts[-1]:,} up."
    if subject.has("matrix") and (dropped := subject.matrix.report["dropped_documents"]):
        caption += f" Left out as too short: {dropped:,}."
    data = _table(shortest=starts, longest=ends, documents=heights)
    return Figure(f"{level.capitalize()} lengths", caption, data, draw)


def zipf(subject: Subject) -> Figure:
    rows = subject.rows("report/spectrum", counting=subject.matrix.counting_id)
    totals, terms = map(np.array, zip(*rows, strict=True))
    last_ranks = np.cumsum(terms)
    ranks = np.unique(np.geomspace(1, last_ranks[-1], _CURVE_POINTS).round().astype(np.int64))
    counts = totals[np.searchsorted(last_ranks, ranks)]

    def draw(axes: Axes) -> None:
        ideal = np.exp(np.log(counts * ranks).mean()) / ranks
        axes.loglog(ranks, ideal, "--", color=RUST, linewidth=1, label="Zipf’s law: 1 / rank")
        axes.loglog(ranks, counts, color=BLUE, linewidth=2.2, label="This corpus")
        axes.set(xlabel="Rank of the term", ylabel="Occurrences")
        axes.set(xlim=(0.8, max(10, 1.3 * ranks[-1])), ylim=(0.7 * min(1, counts[-1]), None))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(lambda x, _: f"{x:,.0f}" if x >= 1 else f"{x:g}")
        axes.minorticks_off()
        axes.grid()
        axes.legend(reverse=True, loc="upper right")

    once = _share(terms[totals == 1].sum(), last_ranks[-1])
    caption = f"All {last_ranks[-1]:,} terms before denoising, of which {once} occur once."
    return Figure("Zipf’s curve", caption, _table(rank=ranks, count=counts), draw)


def vocabulary(subject: Subject) -> Figure:
    steps, caption = vocabulary_steps(subject.matrix)
    before = [steps[0][1], *(size for _, size in steps[:-1])]
    bars = [
        (step, size, f"{size:,}" + f"  ({size / old - 1:+.0%})".replace("-", "−") * (size != old))
        for (step, size), old in zip(steps, before, strict=True)
    ]
    data = Table(["step", "size"], steps)
    return _bar_figure("How the vocabulary shrank", caption, data, bars, stressed=[len(bars) - 1])


def terms(subject: Subject) -> Figure:
    matrix = subject.matrix
    stop_words = set().union(*map(shipped_stop_words, matrix.report["languages"]))
    rows = subject.rows("report/commonest_terms", matrix=matrix.id, limit=_TERMS_READ)
    telling = [row for row in rows if not stop_words.issuperset(row.term.lower().split())]
    rows = (telling or rows)[:_LEADING_TERMS]
    bars = [(row.term, row.total, f"{row.total:,.0f}") for row in rows]
    aside = ", stop words aside" if stop_words and telling else ""
    caption = f"The commonest terms of the matrix “{matrix.name}”{aside}."
    data = Table(["term", "count", "documents"], rows)
    return _bar_figure("Leading terms", caption, data, bars, stressed=range(len(bars)))


def variance(subject: Subject) -> Figure:
    reduction = subject.reduction
    shares = reduction.explained_variance_ratio
    numbers, sums = np.arange(1, len(shares) + 1), np.cumsum(shares)

    def draw(axes: Axes) -> None:
        x, y = np.append(0, numbers), np.append(0, sums)
        axes.fill_between(x, y, color=PALE, alpha=0.45, linewidth=0)
        axes.plot(x, y, color=BLUE, linewidth=2.2, marker="o", markevery=[-1], clip_on=False)
        axes.set(xlabel="Components", ylabel="Variance kept", xlim=(0, x[-1]), ylim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")

    caption = (
        f"The reduction “{reduction.name}” ({reduction.method}) keeps {sums[-1]:.1%} of the "
        f"variance, and its first component {shares[0]:.1%}."
    )
    data = _table(components=numbers, variance=shares, cumulative=sums)
    return Figure("Explained variance", caption, data, draw)


def _bar_figure(
    title: str,
    caption: str,
    data: Table,
    bars: Sequence[tuple[str, float, str]],
    stressed: Sequence[int],
) -> Figure:
    """A bar is its name, its length and the text at its end."""
    names, values, notes = zip(*bars, strict=True)
    places = range(len(bars))

    def draw(axes: Axes) -> None:
        drawn = axes.barh(
            places, values, 0.68, color=[BLUE if n in stressed else PALE for n in places]
        )
        axes.bar_label(drawn, notes, padding=5, color=MUTED)
        axes.set_yticks(places, [shortened(name, 20) for name in names], color=INK)
        # The notes stand outside the axes, so that the layout makes room for them.
        axes.set(xticks=[], xlim=(0, max(values) or 1), ylim=(len(bars) - 0.5, -0.5))
        axes.spines["bottom"].set_visible(False)

    return Figure(title, caption, data, draw, (4.6, min(3.1, 0.4 + 0.5 * len(bars))))


def _table(**columns: Any) -> Table:
    return Table(list(columns), zip(*(c.tolist() for c in columns.values()), strict=True))


def _share(part: float, whole: float) -> str:
    """Never rounded to all or to nothing."""
    share = part / (whole or 1)
    return "<0.1%" if 0 < share < 0.001 else ">99.9%" if 0.999 < share < 1 else f"{share:.1%}"


CHARTS: dict[str, Callable[[Subject], Figure]] = {
    "lengths": lengths,
    "zipf": zipf,
    "terms": terms,
    "vocabulary": vocabulary,
    "pages": pages,
    "variance": variance,
}
