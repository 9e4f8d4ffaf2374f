"""Make a search lead to a section. Sphinx's own index leads to the top of a long page."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search import IndexBuilder, js_index
from sphinx.search.en import SearchEnglish


class _Words(SearchEnglish):
    def split(self, input: str) -> list[str]:
        """Keep "k-d" and "z-score" whole, as search.js does. One letter finds too much."""
        return re.findall(r"\b\w-\w+|\w+", input)


def _searchable(section: nodes.section) -> Any:
    """Sphinx ranks the words of a title highest. So a term in bold counts as a title too."""
    stressed = section.findall(lambda node: isinstance(node, nodes.title | nodes.strong))
    copy = section.deepcopy()
    copy += nodes.title(text=" ".join(node.astext() for node in stressed))
    return copy


def index_sections(app: Sphinx, error: Exception | None) -> None:
    """Replace the index by one in which each main section counts as a page."""
    if error:
        return
    index = IndexBuilder(app.env, "en", {}, "")
    index.lang = _Words({})
    index.lang.stem = cache(index.lang.stem)  # type: ignore[method-assign]
    for page in sorted(app.env.found_docs):
        whole = next(app.env.get_doctree(page).findall(nodes.section))
        title = whole[0].astext()
        for section in [child for child in whole.children if isinstance(child, nodes.section)]:
            address = f"{page}.html#{section['ids'][0]}"
            index.feed(address, page, f"{title} > {section[0].astext()}", _searchable(section))
            whole.remove(section)
        index.feed(f"{page}.html", page, title, _searchable(whole))
    tables = index.freeze()
    tables["alltitles"] = {}  # or a match in a title would be listed twice
    Path(app.outdir, "searchindex.js").write_text(js_index.dumps(tables), encoding="utf-8")
