"""What staff do: the web pages, and the actions that pages and command line share."""
