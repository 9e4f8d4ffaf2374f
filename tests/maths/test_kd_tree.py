import numpy as np

from course_utils import rows_to_measure
from course_utils.maths.kd_tree import build_tree, trace_search


def test_the_drawn_tree_search_is_exact():
    points, queries = np.random.default_rng(0).random((2, 64, 2))
    tree = build_tree(points, 4)
    for query in queries:
        steps = trace_search(tree, points, query)
        assert steps[-1].best_row == np.linalg.norm(points - query, axis=1).argmin()
        assert sum(len(step.box.rows) for step in steps if step.action != "enter") == 64


def test_only_the_boxes_within_reach_are_counted():
    line = np.arange(160.0)[:, None]  # four boxes of forty
    assert rows_to_measure(line, [[20], [39.5], [500]], k=3).tolist() == [40, 80, 40]
