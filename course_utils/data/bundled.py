"""The tables that ship with the course."""

import pandas as pd

from course_utils.data.locations import DATA

FILES = {
    "knn_example": ("knn_example.txt", "\t"),
    "penguins": ("penguins.csv", ","),
    "penguins_raw": ("penguins_raw.csv", ","),
}


def load_dataset(name: str) -> pd.DataFrame:
    """A bundled table: "knn_example", "penguins" or "penguins_raw"."""
    if name not in FILES:
        raise ValueError(
            f"There is no bundled table called {name!r}. Choose one of {list(FILES)}, "
            "or use read_table for a file of your own."
        )
    file, separator = FILES[name]
    return pd.read_csv(DATA / file, sep=separator)
