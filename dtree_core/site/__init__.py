"""`dtree site`: the lessons, players and practice sets as a folder of pages that need no server."""
