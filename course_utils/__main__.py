from course_utils.tooling.cli import main

raise SystemExit(main())
