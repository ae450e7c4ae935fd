"""Questions about a fitted model, answered as records without wording."""
