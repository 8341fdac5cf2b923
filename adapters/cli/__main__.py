"""`python -m hotwash.adapters.cli`, for when the script is not on the path."""

from hotwash.adapters.cli import main

if __name__ == "__main__":
    main()
