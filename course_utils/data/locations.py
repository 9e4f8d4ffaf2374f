"""Where the course's own files are: inside an installed wheel, or beside the package."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
COURSE_FILES = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent
DATA = COURSE_FILES / "data"
NOTEBOOKS = COURSE_FILES / "notebooks"
