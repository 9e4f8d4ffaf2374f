"""Remember which test set a student's `READY_TO_TEST = True` was meant for.

The line looks the same whether it was set for this table or left over from another one. So the
answer is kept in a file beside the notebook, where it outlives the kernel.
"""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import pandas as pd
from IPython import get_ipython

FILE = ".knn_progress/test_set.json"
FORMAT = 1


def is_left_over(is_ready: bool, y_test: pd.Series) -> bool:
    """Whether the line has stayed True since it opened another test set. False starts afresh."""
    folder = getattr(get_ipython(), "starting_dir", None)
    if folder is None:  # a script
        return False
    path = Path(folder, FILE)
    digest = sha256(y_test.sort_index().to_csv(lineterminator="\n").encode()).hexdigest()
    with suppress(OSError, ValueError):
        match json.loads(path.read_bytes()):
            case {"format": number, "opened": opened} if number == FORMAT and is_ready:
                return opened != digest
    with suppress(OSError):
        if is_ready:
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps({"format": FORMAT, "opened": digest}))
        else:
            path.unlink(missing_ok=True)
    return False
