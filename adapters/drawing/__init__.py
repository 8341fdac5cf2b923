"""Any map and position as SVG. The browser, the printed report and the forum images all use these drawings."""
