"""The program that judges handed-over answers during marking. No paper's code runs in it.

It reads a line of JSON for each answer: the exercise's name and the packed answer. It writes a
line for each: the status and the verdict's text. Later versions of `mark` run this copy of it.
"""

import json
import sys
from contextlib import redirect_stdout

from course_utils.exercises.feedback import verdict_line
from course_utils.exercises.plain_data import Packed

if __name__ == "__main__":
    for line in sys.stdin:
        name, answer = json.loads(line)
        with redirect_stdout(sys.stderr):  # a lesson's own check may print
            reply = verdict_line(name, Packed(answer))
        print(json.dumps(reply), flush=True)
