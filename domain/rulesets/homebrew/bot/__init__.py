"""The sensible bot, which plays any file from its tables and victory conditions."""
