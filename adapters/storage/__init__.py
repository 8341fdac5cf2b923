"""Game files, exports and the other files that Hotwash reads and writes."""
