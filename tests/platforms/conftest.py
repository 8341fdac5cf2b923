# These need programs that `make windows` and `make browsers` install, so pytest takes them only when they are named.
collect_ignore = ["test_browsers.py", "test_windows.py"]
