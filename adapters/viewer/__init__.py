"""What the served page and the HTML report share: the page's data, scripts and style sheets."""
