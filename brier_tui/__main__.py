from brier_tui.cli import main

raise SystemExit(main())
