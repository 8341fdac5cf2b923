"""The after-action report: one debrief, written as an HTML file or as Markdown with pictures."""
