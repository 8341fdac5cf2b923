"""The browser's side of Hotwash: a local server, and the page that it shares with the HTML report."""
