"""What the readers of Markdown, XML, HTML and Word have in common."""
