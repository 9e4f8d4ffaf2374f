"""Find answers that are nearly the same. That is a reason to look, and never changes a mark."""

import keyword
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from teaching.marking.records import Flag, Question, Result
from teaching.marking.rubric import model_answer

MODEL = "the model answer"
# Two texts match if they have this many phrases in common, and that is this share of one of them:
# the shorter of two written answers, so that padding hides nothing, or the longer of two papers'
# code, so that a few exercises solved in the usual way are not enough.
WRITTEN_PHRASES, WRITTEN_SHARE = 20, 0.65
CODE_PHRASES, CODE_SHARE = 150, 0.9
CODE_TOKEN = re.compile(r"\.?\w+|\S")

Phrases = set[tuple[str, ...]]


@dataclass
class Match:
    title: str
    question: str  # its id, or "" for the whole paper's code
    texts: list[tuple[Result | None, str]]  # None stands for the model answer


def _phrases(tokens: list[str], length: int) -> Phrases:
    return set(zip(*(tokens[start:] for start in range(length)), strict=False))


def _word_pairs(text: str) -> Phrases:
    return _phrases(re.findall(r"\w+", text.casefold()), 2)


def _code_phrases(code: str) -> Phrases:
    """Runs of eight tokens. Comments and variables' names are left out: they are easy to change."""
    tokens = CODE_TOKEN.findall(re.sub("#.*", "", code))
    return _phrases(
        ["name" if t.isidentifier() and not keyword.iskeyword(t) else t for t in tokens], 8
    )


def _table(phrases: Iterable[Phrases]) -> csr_matrix:
    """A row for each text and a column for each phrase, with 1 where the text has the phrase."""
    column_of: dict[tuple[str, ...], int] = {}
    columns, ends = array("i"), [0]
    for found in phrases:
        columns.extend(column_of.setdefault(phrase, len(column_of)) for phrase in found)
        ends.append(len(columns))
    shape = len(ends) - 1, len(column_of)
    return csr_matrix((np.ones(len(columns), np.int32), np.asarray(columns), ends), shape)


def _groups(
    phrases: Iterable[Phrases], fewest: int, share: float, size: np.ufunc
) -> list[list[int]]:
    """The positions of texts that match. Ten copies of one text make one group, not 45 pairs."""
    table = _table(phrases)
    shared = (table @ table.T).toarray()  # how many phrases each two texts have in common
    sizes = shared.diagonal()
    is_match = (shared >= fewest) & (shared >= share * size.outer(sizes, sizes))
    groups = defaultdict(list)
    for place, group in enumerate(connected_components(csr_matrix(is_match), directed=False)[1]):
        groups[group].append(place)
    return [group for group in groups.values() if len(group) > 1]


def similar_answers(question: Question, results: list[Result]) -> list[Match]:
    texts: list[tuple[Result | None, str]] = [(None, model_answer(question))]
    texts += [(result, mark.answer) for result in results if (mark := result.mark_for(question))]
    given = _word_pairs(question.prompt)
    phrases = (_word_pairs(text) - given for _, text in texts)
    return [
        Match(question.title, question.id, [texts[place] for place in group])
        for group in _groups(phrases, WRITTEN_PHRASES, WRITTEN_SHARE, np.minimum)
    ]


def similar_code(
    starters: Mapping[str, str], models: Mapping[str, str], results: list[Result]
) -> list[Match]:
    """Compare all of a paper's code at once, since honest answers to one exercise often agree.

    `starters` and `models` hold the code that was handed out and the model's, by question id.
    """
    texts: list[tuple[Result | None, str]] = [(None, "\n\n".join(models.values()))]
    for result in results:
        answers = [mark.answer for mark in result.marks if mark.question.id in models]
        texts.append((result, "\n\n".join(filter(None, answers))))
    given = _code_phrases("\n\n".join(starters.values()))
    phrases = (_code_phrases(text) - given for _, text in texts)
    return [
        Match("All the code", "", [texts[place] for place in group])
        for group in _groups(phrases, CODE_PHRASES, CODE_SHARE, np.maximum)
    ]


def flag_matches(matches: list[Match]) -> None:
    for match in matches:
        for result, _ in match.texts:
            if result is None:
                continue
            others = [r.student.name if r else MODEL for r, _ in match.texts[:4] if r is not result]
            more = f", and {len(match.texts) - 4} more" if len(match.texts) > 4 else ""
            message = f"{match.title}: nearly the same as {'; '.join(others[:3])}{more}."
            result.flags.append(Flag("similar", message, question=match.question))


def _word_distances(answers: list[str]) -> np.ndarray:
    """The cosine distance of each pair. A rare word counts for more than a common one."""
    table = _table(_phrases(re.findall(r"\w\w+", text.lower()), 1) for text in answers)
    rarity = 1 + np.log((1 + len(answers)) / (1 + table.getnnz(axis=0)))
    shared = (table.multiply(rarity**2) @ table.T).toarray()
    lengths = np.sqrt(shared.diagonal())
    return squareform(1 - shared / np.outer(lengths, lengths), checks=False).clip(0)


def like_answers_together(answers: list[str]) -> list[int]:
    """An order in which answers that use the same words are neighbors. Empty ones come last."""
    # Sorting by text first keeps the order from following the students' names.
    order = sorted(range(len(answers)), key=lambda place: answers[place])
    worded = [place for place in order if re.search(r"\w\w", answers[place])]
    rest = [place for place in order if not re.search(r"\w\w", answers[place])]
    if len(worded) > 2:
        tree = linkage(_word_distances([answers[place] for place in worded]), "average")
        worded = [worded[leaf] for leaf in leaves_list(tree)]
    return worded + rest
