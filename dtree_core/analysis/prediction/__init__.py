"""Why does the tree say that? One case's way down, and answers for many."""
