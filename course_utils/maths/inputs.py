"""Turn what users pass into clean arrays, or say what is wrong and where."""

import reprlib
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.utils.validation import check_array, column_or_1d


def column_names(X: Any) -> list[str] | None:
    return [str(name) for name in X.columns] if isinstance(X, pd.DataFrame) else None


def _place(X: Any, row: int, column: int) -> str:
    names = column_names(X)
    return f"row {row}, column {repr(names[column]) if names else column}"


def _cells(X: Any, name: str) -> np.ndarray:
    """X as a float array where it holds only numbers; otherwise each cell as it was given."""
    if isinstance(X, pd.DataFrame):
        if all(dtype.kind in "biuf" for dtype in X.dtypes):
            return X.to_numpy(dtype=float, na_value=np.nan)
        return X.to_numpy(dtype=object)
    try:
        cells = np.asarray(X)
    except ValueError:
        raise ValueError(
            f"The rows of {name} differ in length. Give every row the same features."
        ) from None
    return np.asarray(X, dtype=object) if cells.dtype.kind in "US" else cells


def as_features(X: Any, name: str = "X") -> np.ndarray:
    """A finite float64 matrix. Floats also keep unsigned pixels from wrapping around."""
    if issparse(X):
        raise TypeError(f"{name} is a sparse matrix. Pass {name}.toarray() instead.")
    cells = _cells(X, name)
    if cells.dtype == object and cells.ndim == 2:
        for (row, column), cell in np.ndenumerate(cells):
            if isinstance(cell, str | bytes | pd.Timestamp):
                raise ValueError(
                    f"{name} has the text {str(cell)!r} at {_place(X, row, column)}. Distances "
                    "need numbers: drop that column, or encode it (see OneHotEncoder)."
                )
        cells = np.where(pd.isna(cells), np.nan, cells)
    if cells.dtype.kind in "biuf" and cells.ndim == 2 and cells.size:
        features = cells.astype(float, copy=False)  # check_array takes longer than a small search
    else:
        features = check_array(cells, dtype=np.float64, ensure_all_finite=False, input_name=name)
    with np.errstate(all="ignore"):
        total = np.einsum("ij->", features)  # quicker than sum, or a mask of the whole table
    if not np.isfinite(total) and not np.isfinite(features).all():
        row, column = np.argwhere(~np.isfinite(features))[0]
        fault = "a missing value (NaN)" if np.isnan(features[row, column]) else "infinity"
        raise ValueError(
            f"{name} has {fault} at {_place(X, row, column)}. "
            "Drop that row, or fill the cell in (see SimpleImputer)."
        )
    return features


def as_labels(y: Any, n_rows: int, name: str = "y", rows_of: str = "X") -> np.ndarray:
    """One label a row, none missing, all of one kind."""
    if y is None:
        raise ValueError("This requires y to be passed, but the target y is None.")
    # Left to itself, numpy would spell a NaN among strings as the label "nan".
    labels = np.array(y, dtype=object) if isinstance(y, list | tuple) else y
    if not (type(labels) is np.ndarray and labels.ndim == 1 and labels.dtype.kind in "biufUO"):
        labels = column_or_1d(labels, warn=True)
    if len(labels) != n_rows:
        raise ValueError(
            f"{rows_of} has {n_rows} rows but {name} has {len(labels)} labels. "
            "Give one label for each row."
        )
    if pd.isna(labels).any():
        raise ValueError(
            f"{name} has a missing label (NaN) at row {pd.isna(labels).argmax()}. "
            f"Drop that row from both {rows_of} and {name}."
        )
    if labels.dtype != object or pd.api.types.infer_dtype(labels) == "string":
        return labels
    is_text = np.array([isinstance(label, str) for label in labels])
    if is_text.any():
        raise ValueError(
            f"{name} mixes text (row {is_text.argmax()}) with other values "
            f"(row {is_text.argmin()}). Make every label text, for example with astype(str)."
        )
    return pd.Series(labels).infer_objects().to_numpy()


def encode_labels(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each label's position among them."""
    if labels.dtype.kind == "f":
        continuous = ~np.isfinite(labels) | (labels != np.round(labels))
        if continuous.any():
            row = continuous.argmax()
            raise ValueError(
                f"Unknown label type: y looks continuous ({labels[row]} at row {row}). To predict "
                "a number, use KNeighborsRegressor. If these are classes, pass y.astype(str)."
            )
    codes, classes = pd.factorize(labels, sort=True)
    return np.asarray(classes, dtype=labels.dtype), codes


def whole_number(value: Any, name: str, lowest: int = 1, highest: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < lowest:
        raise ValueError(f"{name} must be a whole number, {lowest:,} or more, but it is {value!r}.")
    if highest is not None and int(value) > highest:
        raise ValueError(f"{name} can be at most {highest:,}, but it is {value:,}.")
    return int(value)


def as_ks(ks: Any, n_rows: int, rows_of: str = "the training set") -> np.ndarray:
    if not isinstance(ks, Iterable) or isinstance(ks, str):
        raise ValueError(f"ks must list values of K, such as range(1, 51), but it is {ks!r}.")
    values = [whole_number(k, "K") for k in ks]
    if not values:
        raise ValueError("ks is empty. List at least one K, such as range(1, 51).")
    if max(values) > n_rows:
        raise ValueError(
            f"K = {max(values)} is more than the rows in {rows_of} (n_samples={n_rows}). "
            f"The largest K you can use is {n_rows}."
        )
    return np.array(values)


def positive_class(classes: np.ndarray, positive: Any) -> Any:
    """The class that counts as "yes". Only 0/1 and False/True say so themselves."""
    listed = classes.tolist()
    if positive is None:
        if set(listed) <= {0, 1}:
            return True if classes.dtype == bool else 1
        raise ValueError(
            f"The classes are {reprlib.repr(listed)}, so say which is the positive one, "
            f"for example positive={listed[0]!r}."
        )
    if positive not in listed:
        raise ValueError(
            f"positive={positive!r} is not a class. Choose one of {reprlib.repr(listed)}."
        )
    return positive
