"""Why a node is what it is: the record, its arithmetic, its sentences and its charts."""
