"""Notebook 11 as a student points it at a file, and tables to point it at."""

import numpy as np
import pandas as pd

from course_utils.tooling.editions import student_edition
from tests.course import PROJECT, source


def project_for(path, target):
    notebook = student_edition(source(PROJECT))
    (cell,) = [cell for cell in notebook.cells if cell.source.startswith("FILE = None")]
    cell.source = cell.source.replace("FILE = None", f"FILE = {str(path)!r}")
    cell.source = cell.source.replace('TARGET = "Sex"', f"TARGET = {target!r}")
    return notebook


def mixed_table(n, classes, n_numbers=3, n_texts=2, n_words=4):
    """Ids, numbers, words and missing cells. The first number gives the class away."""
    rng = np.random.default_rng(0)
    codes = np.arange(n) % len(classes)
    table = pd.DataFrame({f"size {i}": rng.normal(size=n).round(4) for i in range(n_numbers)})
    if n_numbers:
        table["size 0"] += 10 * codes
    for i in range(n_texts):
        table[f"place {i}"] = [f"town {word}" for word in rng.integers(n_words, size=n)]
    table = table.mask(rng.random(table.shape) < 0.03)
    return table.assign(record_id=np.arange(n), kind=np.array(classes, dtype=object)[codes])
