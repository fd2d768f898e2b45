"""Games and chance. Nothing here knows of databases or the web."""
